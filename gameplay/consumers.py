"""The match socket: commands in, one seat's view out. docs/api.md describes the JSON form."""

import json
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django.utils import translation

from accounts.identity.sockets import LoggedInSocket
from accounts.social import blocks
from core import bus, clock
from core.limits import Limit
from gameplay import engine, limits
from gameplay.matches import access, metrics, store
from gameplay.matches.progress import BACK, LEAVE, Order
from gameplay.matches.snapshot import Snapshot, compact_json
from gameplay.matches.submit import submit
from gameplay.matches.table_view import Lineup, as_json, table_view
from gameplay.models import Match
from gameplay.table.emotes import EMOTES
from gameplay.table.painter import Painter
from gameplay.table.refusals import refusal

_following: set["MatchSocket"] = set()
_lineups: WeakValueDictionary[tuple[int, str], Lineup] = WeakValueDictionary()


class MatchSocket(LoggedInSocket):
    lineup: Lineup
    seat: int | None
    shown: Snapshot

    async def opened(self) -> None:
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.painter = Painter(self.language)
        self.shown = await database_sync_to_async(self._sit_down)(match_id)
        self.listen(store.topic(match_id), self._hear)
        _following.add(self)
        # A step may have been announced while the match was being read.
        kept = store.kept(match_id)
        await self._show(kept if kept and kept.version > self.shown.version else self.shown)

    async def closed(self) -> None:
        _following.discard(self)

    async def handle(self, message: dict[str, Any]) -> None:
        if self.seat is None:
            raise refusal("not_seated")
        if not self.wants_json:
            message = _with_numbers(message)
        if message.get("do") == "emote":
            await self._emote(message.get("emote"))
            return
        command, decision = _command(message), message.get("decision")
        if command == LEAVE:
            await self._count(limits.LEAVING)
        order = Order(
            self.lineup.match_id,
            clock.now_ms(),
            self.seat,
            command,
            decision if type(decision) is int else None,
        )
        receipt = await submit(order)
        metrics.MOVE_LATENCY.observe((clock.now_ms() - order.arrived) / 1000)
        if receipt.refused:
            raise refusal(receipt.refused)
        if not receipt.changed:
            await self._show(self.shown)

    async def pong(self) -> None:
        now = clock.now_ms() - self.shown.origin
        await self.send(
            json.dumps({"type": "pong", "now": now}) if self.wants_json else self.painter.clock(now)
        )

    async def catch_up(self) -> None:
        try:
            snapshot = await database_sync_to_async(store.load)(self.lineup.match_id)
        except store.BrokenSnapshot as refused:
            await self.turn_away(refused)
            return
        if snapshot.version > self.shown.version:
            await self._show(snapshot)

    def _sit_down(self, match_id: int) -> Snapshot:
        match = access.existing_match(match_id)
        self.lineup = _lineup(match, self.language)
        self.seat = self.lineup.seat_of(self.user.pk)
        if self.seat is None:
            access.require_may_see(match, self.user)
        return store.snapshot_of(match)

    async def _hear(self, message: bus.Message) -> None:
        if "emote" in message:
            if self.user.pk not in message["unheard_by"]:
                seat, emote = message["seat"], message["emote"]
                as_text = json.dumps({"type": "emote", "seat": seat, "emote": emote})
                await self.send(as_text if self.wants_json else self.painter.emote(seat, emote))
        elif message["version"] > self.shown.version:
            if "text" in message:
                await self._show(store.announced(self.lineup.match_id, message))
            else:
                await self.catch_up()

    async def _show(self, snapshot: Snapshot) -> None:
        self.shown = snapshot
        table = table_view(self.lineup, snapshot, self.seat, clock.now_ms())
        await self.send(compact_json(as_json(table)) if self.wants_json else self.painter.update(table))

    async def _emote(self, emote: object) -> None:
        if not isinstance(emote, str) or emote not in EMOTES:
            raise refusal("unknown_emote")
        await self._count(limits.EMOTES)
        blockers = await database_sync_to_async(blocks.blocker_ids)(self.user)
        message = {"seat": self.seat, "emote": emote, "unheard_by": blockers}
        bus.publish(store.topic(self.lineup.match_id), message)

    async def _count(self, limit: Limit) -> None:
        await sync_to_async(limit.take, thread_sensitive=False)(self.user.pk)


async def resync() -> None:
    """Catches up the sockets that missed an announcement, even a match's last."""
    waiting = [socket for socket in _following if not socket.shown.over]
    if not waiting:
        return
    versions = await database_sync_to_async(store.versions)({socket.lineup.match_id for socket in waiting})
    for socket in waiting:
        if versions[socket.lineup.match_id] > socket.shown.version:
            await socket.catch_up()


def _lineup(match: Match, language: str) -> Lineup:
    """Reading it is a third of the cost of admitting a socket, so those at a live table share one."""
    lineup = _lineups.get((match.pk, language)) if match.is_live else None
    if lineup is None:
        with translation.override(language):
            lineup = _lineups[match.pk, language] = Lineup.of(match)
    return lineup


def _command(message: dict[str, Any]) -> engine.Command:
    for command in (LEAVE, BACK):
        if message.get("do") == command.do:
            return command
    try:
        return engine.parse_command(message)
    except engine.Illegal as illegal:
        raise refusal(illegal.reason) from None


def _with_numbers(message: dict[str, Any]) -> dict[str, Any]:
    """A form's fields arrive as text."""
    numbers = {
        name: int(text)
        for name in ("decision", "target")
        if isinstance(text := message.get(name), str) and text.isdecimal()
    }
    return message | numbers
