"""The match socket: commands in, one seat's view out. table/messages.py defines both."""

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation

from accounts.auth.sockets import LoggedInSocket
from core import bus, clock, memory
from core.background import spawn
from core.cache import with_cache
from core.refusals import Refusal
from gameplay import limits
from gameplay.engine import Command
from gameplay.matches import access, admission, metrics, store
from gameplay.matches.links import Link
from gameplay.matches.orders import LEAVE, PAUSE, Order
from gameplay.matches.snapshot import Revision, Snapshot, compact_json
from gameplay.matches.submit import submit
from gameplay.matches.table_view import Lineup, table_view
from gameplay.modes import MODES
from gameplay.table import audience, emotes, messages
from gameplay.table.painter import Painter
from gameplay.table.refusals import refusal

# The last to arrive is greeted with the clock already running, unless the database is slow to start it.
REPORT_SECONDS = 0.5
# Asking costs a few queries, so a crowd of watchers takes turns.
WATCHERS_A_RESYNC = 10

_following: set["MatchSocket"] = memory.hold(set())


class MatchSocket(LoggedInSocket):
    IS_A_TABLE = True

    lineup: Lineup
    seat: int | None
    shown: Snapshot
    link: Link | None = None
    checked_at = 0.0

    @cached_property
    def painter(self) -> Painter:
        return Painter(self.language)

    @property
    def watches_a_room(self) -> bool:
        has_no_seat = self.seat is None or self.shown.seat_states[self.seat].gone
        return has_no_seat and not MODES[self.lineup.mode].public

    async def opened(self) -> None:
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        arrival = admission.Arrival(match_id, self.user, self.language)
        self.lineup, self.seat, read = await admission.admit(arrival)
        # The bus is followed first, and what it brings is shown only after the greeting.
        self.shown, self._greeted = read, False
        self.listen(store.topic(match_id), self._hear)
        if self.seat is not None and not read.over:
            self.link = Link(self.seat, read, is_a_page=bool(self.asked("edition")))
            if not self.link.silent:
                await asyncio.wait([spawn(self.link.report())], timeout=REPORT_SECONDS)
        # A step may have been announced while the match was being read.
        latest = max(self.shown, store.kept(match_id) or read, key=lambda each: each.revision)
        outdated = self.asked("edition") != [str(messages.EDITION)]
        self._greeted = True
        _following.add(self)
        await self._show(latest, html_before=messages.RELOAD if outdated else self._names())

    async def closed(self) -> None:
        _following.discard(self)
        if self.link:
            self.link.close()

    async def handle(self, message: dict[str, Any]) -> None:
        if self.seat is None:
            raise refusal("not_seated")
        if self.link:
            self.link.heard()
        if message.get("do") == "emote":
            await self._emote(self.seat, messages.parse_emote(message))
        else:
            await self._move(self.seat, messages.parse_command(message), message.get("decision"))

    async def send(self, text: str) -> None:  # type: ignore[override]
        if self.link:
            self.link.spoke()
        await super().send(text)

    async def pong(self) -> None:
        if self.link:
            self.link.heard()
        await self._tell(messages.Pong(self.shown.time_at(clock.now_ms())))

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            words = str(refusal.message)
        await self._tell(messages.Refused(refusal.reason, words))

    async def catch_up(self) -> None:
        try:
            snapshot = await database_sync_to_async(store.load)(self.lineup.match_id)
        except store.BrokenSnapshot as refused:
            await self.turn_away(refused)
            return
        await self._follow(snapshot)

    async def check_access(self) -> None:
        self.checked_at = clock.steady()
        try:
            await database_sync_to_async(access.visible_match)(self.lineup.match_id, self.user)
        except Refusal as refused:
            await self._shut_out(refused)

    async def _move(self, seat: int, command: Command, decision: object) -> None:
        if command == LEAVE:
            await with_cache(limits.LEAVING.take, self.user.pk)
        elif command == PAUSE:
            if not self.lineup.is_friendly:
                raise refusal("only_in_free_rooms")
            await with_cache(limits.PAUSING.take, self.user.pk)
        answered = decision if type(decision) is int else None
        order = Order(self.lineup.match_id, clock.now_ms(), seat, command, answered)
        receipt = await submit(order)
        metrics.MOVE_LATENCY.observe((clock.now_ms() - order.arrived) / 1000)
        if receipt.refused:
            raise refusal(receipt.refused)
        if not receipt.changed:
            await self._show(self.shown)

    async def _emote(self, seat: int, emote: str) -> None:
        if self.shown.seat_states[seat].gone:
            raise refusal("not_seated")
        emotes.require_offered(emote, self.user.emote_set)
        await with_cache(limits.EMOTES.take, self.user.pk)
        spawn(self.answering(self._pass_on(seat, emote)))

    async def _pass_on(self, seat: int, emote: str) -> None:
        deaf = await database_sync_to_async(audience.deaf_to)(self.user, match_id=self.lineup.match_id)
        tell_table(self.lineup.match_id, messages.Emote(seat, emote), unheard_by=deaf)

    async def _hear(self, news: bus.Message) -> None:
        if "message" in news:
            if self._greeted and self.user.pk not in news["unheard_by"]:
                await self._tell(messages.from_json(news["message"]))
        elif "renamed" in news:
            read = database_sync_to_async(admission.lineup_afresh)
            self.lineup = await read(self.lineup.match_id, self.language)
            if self._greeted:
                await self._show(self.shown, html_before=self._names())
        elif "shut_out" in news:
            if news["shut_out"] == self.user.pk:
                await self._shut_out(access.ShutOut())
        elif Revision(*news["revision"]) > self.shown.revision:
            if "text" in news:
                await self._follow(store.announced(self.lineup.match_id, news))
            else:
                await self.catch_up()

    def _names(self) -> str:
        return messages.Names([each.name for each in self.lineup.players]).as_html(self.painter)

    async def _shut_out(self, why: Refusal) -> None:
        if not self.wants_json:
            # The page drops the cards that it shows, and its address says why.
            await self.send(messages.SHUT_OUT)
        await self.turn_away(why)

    async def _follow(self, snapshot: Snapshot) -> None:
        before = self.shown
        if snapshot.revision <= before.revision:
            return
        if not self._greeted:
            self.shown = snapshot
        elif snapshot.version > before.version:
            await self._show(snapshot)
        else:
            self._take(snapshot)
            if before.wait and not snapshot.wait:
                await self._tell(messages.ClockStarted(snapshot.time_at(clock.now_ms())))
            if before.away != snapshot.away:
                await (self._tell(messages.Away(snapshot.away)) if self.wants_json else self._show(snapshot))

    def _take(self, snapshot: Snapshot) -> None:
        self.shown = snapshot
        if self.link:
            self.link.showed(snapshot)

    async def _show(self, snapshot: Snapshot, html_before: str = "") -> None:
        self._take(snapshot)
        await self._tell(
            messages.State(table_view(self.lineup, snapshot, self.seat, clock.now_ms())), html_before
        )

    async def _tell(self, message: messages.TableMessage, html_before: str = "") -> None:
        await self.send(
            compact_json(message.as_json())
            if self.wants_json
            else html_before + message.as_html(self.painter)
        )


def tell_table(match_id: int, message: messages.TableMessage, *, unheard_by: Sequence[int] = ()) -> None:
    """Reaches everyone at the table, in any process. It is not stored, so a socket that is away misses it."""
    bus.publish(store.topic(match_id), {"message": message.as_json(), "unheard_by": list(unheard_by)})


async def resync() -> None:
    """Catches up the sockets that missed an announcement, even a match's last, or their own removal."""
    waiting = [socket for socket in _following if not socket.shown.over]
    if not waiting:
        return
    revisions = await database_sync_to_async(store.revisions)({socket.lineup.match_id for socket in waiting})
    for socket in waiting:
        if revisions[socket.lineup.match_id] > socket.shown.revision:
            await socket.catch_up()
    watchers = [socket for socket in waiting if socket.watches_a_room]
    for socket in sorted(watchers, key=lambda each: each.checked_at)[:WATCHERS_A_RESYNC]:
        await socket.check_access()
