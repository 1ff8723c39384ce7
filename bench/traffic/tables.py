"""A table's four sockets, and how each kind of server is asked for a move."""

import asyncio
import json
import secrets
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from deploy.stack.sites import ROOT

SEATS = 4
PATIENCE_SECONDS = 30


class Refused(Exception):
    pass


def seed(env: Mapping[str, str], count: int, source: Path = ROOT, **options: object) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "bench.traffic.seed", json.dumps({"count": count, **options})]
    tables: list[dict[str, Any]] = json.loads(subprocess.check_output(command, env=env, cwd=source))
    return tables


async def open_socket(url: str, path: str, session: str = "") -> ClientConnection:
    return await connect(
        f"ws{url.removeprefix('http')}{path}",
        origin=Origin(url),
        additional_headers={"Cookie": f"sessionid={session}"},
        compression=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
        proxy=None,
    )


class Table:
    over = False

    def __init__(self, url: str) -> None:
        self.url = url
        self.sockets: list[ClientConnection] = []
        self.moves = self.bytes_received = 0

    async def open(self) -> None:
        raise NotImplementedError

    def next_move(self) -> tuple[int, str]:
        raise NotImplementedError

    def read(self, seat: int, message: bytes) -> None: ...

    async def move(self) -> None:
        """Returns when all four have seen it."""
        mover, command = self.next_move()
        await self.sockets[mover].send(command)
        async with asyncio.timeout(PATIENCE_SECONDS):
            # The mover first: only they hear of a refusal.
            for seat in sorted(range(SEATS), key=lambda each: each != mover):
                message = await self.receive(seat)
                self.bytes_received += len(message)
                self.read(seat, message)
        self.moves += 1

    async def receive(self, seat: int) -> bytes:
        return await self.sockets[seat].recv(decode=False)

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class OurTable(Table):
    def __init__(self, url: str, seeded: dict[str, Any], query: str = "") -> None:
        super().__init__(url)
        self.seeded, self.query = seeded, query

    async def open(self) -> None:
        path = "/ws/matches/{match}/?near={match}{query}".format(match=self.seeded["match"], query=self.query)
        self.sockets = [await open_socket(self.url, path, session) for session in self.seeded["sessions"]]
        for seat in range(SEATS):
            self.read(seat, await self.receive(seat))

    def next_move(self) -> tuple[int, str]:
        seat, command = self.seeded["script"][self.moves]
        self.over = self.moves + 1 == len(self.seeded["script"])
        return seat, command

    def read(self, seat: int, message: bytes) -> None:
        if b"data-reason=" in message or b'"refused"' in message:
            raise Refused(message.decode())


class FloorTable(Table):
    MOVES = 50

    def __init__(self, url: str, message_bytes: int) -> None:
        super().__init__(url)
        self.path = f"/{secrets.token_hex(8)}/{message_bytes}"

    async def open(self) -> None:
        self.sockets = [await open_socket(self.url, self.path) for _ in range(SEATS)]

    def next_move(self) -> tuple[int, str]:
        self.over = self.moves + 1 == self.MOVES
        return self.moves % SEATS, '{"do": "play", "card": "red-7", "decision": 12}'


class PeerTable(Table):
    """Speaks boardgame.io's protocol over Socket.IO's WebSocket transport, as its own client does."""

    EVENT = "42/uno,"

    async def open(self) -> None:
        self.match = secrets.token_hex(8)
        self.states: list[Any] = [None] * SEATS
        for seat in range(SEATS):
            socket = await open_socket(self.url, "/socket.io/?EIO=4&transport=websocket")
            self.sockets.append(socket)
            await socket.recv()
            await socket.send("40/uno,")
            await socket.recv()
            await socket.send(self.EVENT + json.dumps(["sync", self.match, str(seat), None, SEATS]))
            self.states[seat] = json.loads((await self._event(seat, b"sync"))[len(self.EVENT) :])[2]["state"]

    def next_move(self) -> tuple[int, str]:
        player = self.states[0]["ctx"]["currentPlayer"]
        state = self.states[int(player)]
        card = state["G"]["playable"][:1]
        payload = {"type": "play" if card else "draw", "args": card, "playerID": player}
        action = {"type": "MAKE_MOVE", "payload": payload}
        return int(player), self.EVENT + json.dumps(["update", action, state["_stateID"], self.match, player])

    def read(self, seat: int, message: bytes) -> None:
        self.states[seat] = json.loads(message[len(self.EVENT) :])[2]
        self.over = "gameover" in self.states[seat]["ctx"]

    async def receive(self, seat: int) -> bytes:
        return await self._event(seat, b"update")

    async def _event(self, seat: int, name: bytes) -> bytes:
        while True:
            message = await super().receive(seat)
            if message.startswith(b'["' + name, len(self.EVENT)):
                return message
