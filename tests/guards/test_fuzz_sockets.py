import json
import re

import pytest
from channels.db import database_sync_to_async as in_db

from gameplay.matches import store
from rooms.consumers import LABEL
from tests.guards import junk
from tests.guards.scene import contents
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)

COMMANDS = [
    {"do": "play", "card": "wild", "color": "red", "target": 1, "decision": 1},
    {"do": "play", "card": "red-7", "target": "1", "decision": "1", "HEADERS": {"HX-Request": "true"}},
    {"do": "draw", "decision": 1},
    {"do": "challenge", "decision": 1},
    {"do": "catch", "target": 1},
    {"do": "emote", "emote": "no-such-emote"},
]


def message(rng):
    data = json.dumps(junk.spoiled(rng, rng.choice(COMMANDS))).encode()
    if rng.random() < 0.03:
        return {"bytes": data}
    # A text frame that is not UTF-8 never gets past the server.
    return {"text": junk.garbled(rng, data).decode(errors="replace") if rng.random() < 0.2 else data.decode()}


async def skip_to_pong(socket):
    await socket.send_json_to({"do": "ping"})
    while not re.search(r'"pong"|<!-- pong', await socket.receive_from(10)):
        pass


@pytest.mark.parametrize("query", ["", "?format=json"])
async def test_every_fuzzed_message_is_refused_and_changes_nothing(scene, rng, clock, query):
    match = await in_db(scene.deal)()
    # The seat that is not on turn has no command that could be right by chance.
    waiting = (scene.roommate, scene.owner)[(await in_db(store.load)(match.pk)).game.turn]
    for path, count in ((f"matches/{match.pk}", 250), (f"rooms/{scene.room.code}", 50), ("site", 50)):
        async with socket_to(f"/ws/{path}/{query}", waiting) as socket:
            await skip_to_pong(socket)
            before = await in_db(contents)()
            for sent in (message(rng) for _ in range(count)):
                clock.advance(0.01)
                await socket.send_input({"type": "websocket.receive", **sent})
                while (answer := await socket.receive_from(10)).startswith(LABEL):
                    pass
                assert ('"refused"' if query else "data-reason") in answer, sent
            assert await in_db(contents)() == before
            await skip_to_pong(socket)


async def test_fuzzed_handshakes_are_answered(scene, rng):
    match = await in_db(scene.deal)()
    for _ in range(40):
        bad = junk.text(rng).encode(errors="replace").decode()
        paths = (
            "/ws/site/",
            f"/ws/matches/{match.pk}/",
            f"/ws/matches/{'9' * 30}/",
            f"/ws/rooms/{rng.random()}/",
        )
        header = rng.choice(("origin", "host", "cookie", "authorization", "accept_language"))
        prefix = {"cookie": "sessionid=12345678", "authorization": "Bearer "}.get(header, "")
        async with socket_to(rng.choice(paths), scene.owner, **{header: prefix + bad}) as socket:
            await socket.send_json_to({"do": "ping"})
            assert await socket.receive_from(10), (header, bad)
