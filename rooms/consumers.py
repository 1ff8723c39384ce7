"""A room on a socket. It only pushes: orders and chat arrive as ordinary POSTs.

While it is open its user counts as present. The room's page has a socket of its own; other pages carry
their share of the room as a feed on theirs.
"""

import asyncio
import json
import logging
from typing import NamedTuple, cast
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.auth.sockets import Feed, LoggedInSocket
from core import bus, memory
from core.background import spawn
from core.batches import Batches
from core.database import DATABASE_TROUBLE
from core.refusals import Refusal
from rooms.display.parts import WITH_WHAT_COMES_NEXT, Display, Kind, shared
from rooms.lobby import attendance, changes, refusals
from rooms.models import MOST_SEATS, ChatMessage, Room

logger = logging.getLogger(__name__)


# By this a page tells the room's messages from the others on its socket.
LABEL = "<!-- room -->"
GONE = ("not_in_room", "removed", "room_expired")
# Every change is shown to everyone, so a crowded room's pages rest between updates: this long for each
# person beyond one table's worth.
REST_SECONDS_A_HEAD = 0.01


class PageUpdate(NamedTuple):
    html: str
    heads: int


class SharedRest:
    """One for all of a room's pages. They wake together, and so share one reading of the room."""

    until = 0.0


_rests: WeakValueDictionary[int, SharedRest] = memory.hold(WeakValueDictionary())


def _paint_all(feeds: list["RoomFeed"]) -> list[PageUpdate | Refusal]:
    displays: dict[tuple[int, str], Display] = {}
    answers: list[PageUpdate | Refusal] = []
    for feed in feeds:
        key = (feed.room_id, feed.socket.language)
        with translation.override(feed.socket.language):
            if key not in displays:
                displays[key] = shared(Room.objects.get(pk=feed.room_id))
            try:
                answers.append(PageUpdate(feed.paint(displays[key]), len(displays[key].overview.everyone)))
            except Refusal as refusal:
                answers.append(refusal)
    return answers


_paint = Batches(_paint_all).ask


class RoomFeed(Feed):
    """Its argument is the room's code, then perhaps a dot and what the page shows: see `Kind`.

    With ".nothing" it only keeps its user present, and names their table in a tournament.
    """

    room_id = 0
    table_id: int | None = None
    shown_table: int | None = None
    gone = False

    async def opened(self) -> None:
        self.page = uuid4()
        self.code, _dot, shows = self.argument.partition(".")
        self.kind = cast(Kind, shows) if shows in WITH_WHAT_COMES_NEXT else "drawer"
        self.is_silent = shows == "nothing"
        self.version = -1
        self.shown_parts: dict[str, SafeString] = {}
        # The author's name at each line.
        self.shown_lines: dict[int, str] | None = None
        self.painting = asyncio.Lock()
        try:
            self.room_id = await database_sync_to_async(self._arrive)()
        except Refusal as refusal:
            await self._end(refusal)
            return
        self.rest = _rests.setdefault(self.room_id, SharedRest())
        if not self.is_silent:
            self.socket.listen(changes.topic(self.room_id), self._hear)
        await self._catch_up(0)

    async def pinged(self) -> None:
        if not self.gone:
            await self._catch_up(await database_sync_to_async(self._report)())

    async def closed(self) -> None:
        self.gone = True
        if self.room_id:
            try:
                await database_sync_to_async(attendance.depart)(room_id=self.room_id, page=self.page)
            except DATABASE_TROUBLE as error:
                logger.warning("A closed page is left for the sweep to notice: %s", error)

    async def _hear(self, message: bus.Message) -> None:
        # The bus calls its listeners in turn, and this one waits for the database.
        spawn(self._catch_up(message["version"]))

    async def _catch_up(self, version: int) -> None:
        async with self.painting:
            loop = asyncio.get_running_loop()
            if self.is_silent and self.table_id:
                await self.socket.send(
                    json.dumps({"event": "seated", "url": reverse("match", args=[self.table_id])})
                )
            if version <= self.version or self.is_silent:
                return
            await asyncio.sleep(self.rest.until - loop.time())
            if self.gone:
                return
            try:
                html, heads = await _paint(self)
            except Refusal as refusal:
                await self._end(refusal)
            except DATABASE_TROUBLE as error:
                logger.warning("A room's page is left to catch up at its next ping: %s", error)
            else:
                self.rest.until = loop.time() + REST_SECONDS_A_HEAD * (heads - MOST_SEATS)
                if html:
                    await self.socket.send(LABEL + html)

    async def _end(self, refusal: Refusal) -> None:
        self.gone = True
        if isinstance(self.socket, RoomSocket):
            await self.socket.turn_away(refusal)
        elif not self.is_silent:
            await _say_gone(self.socket, refusal)

    def _arrive(self) -> int:
        # A wrong code and someone else's room get one answer, so codes cannot be tried here.
        member = changes.membership(self.user)
        if member is None or member.room.code != self.code:
            raise refusals.not_in_room()
        attendance.arrive(member=member, page=self.page)
        self.table_id = member.table_id
        return member.room_id

    def _report(self) -> int:
        """Returns the room's version."""
        member = changes.membership(self.user)
        if member is None or member.room_id != self.room_id:
            return self.version + 1
        attendance.report(member=member, page=self.page)
        self.table_id = member.table_id
        return member.room.version

    def paint(self, display: Display) -> str:
        """The fragments that differ from those on the page.

        One of a crowd that is called to a table is about to go, so the rest waits for its next ping.
        """
        before, self.shown_table = self.shown_table, display.overview.member(self.user).match_id
        is_called = display.is_crowded and self.shown_parts and self.shown_table not in (None, before)
        context = display.for_one(self.user, "called" if is_called else self.kind)
        changed = [
            format_html('<div id="room-{}" hx-swap-oob="innerHTML">{}</div>', name, html)
            for name, html in context["parts"].items()
            if html != self.shown_parts.get(name)
        ]
        self.shown_parts |= context["parts"]
        if not is_called:
            self.version = display.room.version
        return "".join(changed) + self._paint_lines(context["lines"])

    def _paint_lines(self, lines: list[ChatMessage]) -> str:
        """New lines are added one by one, so that a screen reader hears each once."""
        shown, self.shown_lines = self.shown_lines, {line.pk: line.author.name for line in lines}
        if shown == self.shown_lines:
            return ""
        context: dict[str, object] = {"user": self.user, "lines": lines, "afresh": True}
        if shown is not None and all(shown.get(pk, name) == name for pk, name in self.shown_lines.items()):
            added = [line for line in lines if line.pk not in shown]
            # An unmute brings back earlier lines, which cannot simply go at the end.
            if not added or added[0].pk > max(shown, default=0):
                context |= {"lines": added, "gone": set(shown) - set(self.shown_lines), "afresh": False}
        return render_to_string("rooms/chat/update.html", context).strip()


class RoomSocket(LoggedInSocket):
    """It closes when its user is out of the room."""

    def feeds_asked_for(self) -> dict[str, str]:
        return super().feeds_asked_for() | {"room": f"{self.scope['url_route']['kwargs']['code']}.page"}

    async def refuse(self, refusal: Refusal) -> None:
        # The page then lets go of this socket, so that its closing is not taken for a lost link.
        if refusal.reason in GONE:
            await _say_gone(self, refusal)
        else:
            await super().refuse(refusal)


async def _say_gone(socket: LoggedInSocket, refusal: Refusal) -> None:
    await socket.send(LABEL + socket.render("rooms/lobby/parts/gone.html", {"refusal": refusal}))
