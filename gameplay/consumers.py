"""The match socket: commands in, one seat's view out. table/messages.py defines both."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django.utils import translation

from accounts.identity.sockets import LoggedInSocket
from accounts.social import blocks
from core import bus, clock
from core.limits import Limit
from core.refusals import Refusal
from gameplay import limits
from gameplay.matches import access, metrics, store
from gameplay.matches.progress import LEAVE, Order
from gameplay.matches.snapshot import Snapshot, compact_json
from gameplay.matches.submit import submit
from gameplay.matches.table_view import Lineup, table_view
from gameplay.models import Match
from gameplay.table import messages
from gameplay.table.painter import Painter
from gameplay.table.refusals import refusal

_following: set["MatchSocket"] = set()
_lineups: WeakValueDictionary[tuple[int, str], Lineup] = WeakValueDictionary()


class MatchSocket(LoggedInSocket):
    lineup: Lineup
    seat: int | None
    shown: Snapshot

    @cached_property
    def painter(self) -> Painter:
        return Painter(self.language)

    async def opened(self) -> None:
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.shown = await database_sync_to_async(self._sit_down)(match_id)
        self.listen(store.topic(match_id), self._hear)
        _following.add(self)
        # A step may have been announced while the match was being read.
        kept = store.kept(match_id)
        latest = kept if kept and kept.version > self.shown.version else self.shown
        outdated = self.asked("edition") != [str(messages.EDITION)]
        await self._show(latest, html_before=messages.RELOAD if outdated else "")

    async def closed(self) -> None:
        _following.discard(self)

    async def handle(self, message: dict[str, Any]) -> None:
        if self.seat is None:
            raise refusal("not_seated")
        match messages.parse_request(message, from_a_form=not self.wants_json):
            case messages.MoveRequest() as request:
                await self._move(self.seat, request)
            case messages.EmoteRequest(emote):
                await self._emote(self.seat, emote)

    async def pong(self) -> None:
        await self._tell(messages.Pong(clock.now_ms() - self.shown.origin))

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
        if snapshot.version > self.shown.version:
            await self._show(snapshot)

    def _sit_down(self, match_id: int) -> Snapshot:
        match = access.existing_match(match_id)
        self.lineup = _lineup(match, self.language)
        self.seat = self.lineup.seat_of(self.user.pk)
        if self.seat is None:
            access.require_may_see(match, self.user)
        return store.snapshot_of(match)

    async def _move(self, seat: int, request: messages.MoveRequest) -> None:
        if request.command == LEAVE:
            await self._count(limits.LEAVING)
        order = Order(self.lineup.match_id, clock.now_ms(), seat, *request)
        receipt = await submit(order)
        metrics.MOVE_LATENCY.observe((clock.now_ms() - order.arrived) / 1000)
        if receipt.refused:
            raise refusal(receipt.refused)
        if not receipt.changed:
            await self._show(self.shown)

    async def _emote(self, seat: int, emote: str) -> None:
        await self._count(limits.EMOTES)
        blockers = await database_sync_to_async(blocks.blocker_ids)(self.user)
        tell_table(self.lineup.match_id, messages.Emote(seat, emote), unheard_by=blockers)

    async def _hear(self, news: bus.Message) -> None:
        if "message" in news:
            if self.user.pk not in news["unheard_by"]:
                await self._tell(messages.from_json(news["message"]))
        elif news["version"] > self.shown.version:
            if "text" in news:
                await self._show(store.announced(self.lineup.match_id, news))
            else:
                await self.catch_up()

    async def _show(self, snapshot: Snapshot, html_before: str = "") -> None:
        self.shown = snapshot
        await self._tell(
            messages.State(table_view(self.lineup, snapshot, self.seat, clock.now_ms())), html_before
        )

    async def _tell(self, message: messages.TableMessage, html_before: str = "") -> None:
        await self.send(
            compact_json(message.as_json())
            if self.wants_json
            else html_before + message.as_html(self.painter)
        )

    async def _count(self, limit: Limit) -> None:
        await sync_to_async(limit.take, thread_sensitive=False)(self.user.pk)


def tell_table(match_id: int, message: messages.TableMessage, *, unheard_by: Sequence[int] = ()) -> None:
    """Reaches everyone at the table, in any process. It is not stored, so a socket that is away misses it."""
    bus.publish(store.topic(match_id), {"message": message.as_json(), "unheard_by": list(unheard_by)})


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
