"""A room on a socket. It only pushes: orders and chat arrive as ordinary POSTs.

While a feed is open its user counts as present, and a change of screen is no change of the room.
"""

import asyncio
import json
import logging
from typing import NamedTuple, cast, get_args
from uuid import UUID, uuid4

from channels.db import database_sync_to_async
from django.urls import reverse

from accounts.auth.feeds import Feed, FeedSocket
from core import documents, memory
from core.background import spawn
from core.batches import Batches
from core.database import DATABASE_TROUBLE
from core.refusals import Refusal
from rooms.chat import talk
from rooms.display import updates
from rooms.display.audience import Audience
from rooms.display.chat import ChatDisplay
from rooms.display.drawing import Part
from rooms.display.parts import Display, Kind
from rooms.display.updates import Shown, Update
from rooms.lobby import attendance, changes, lent_avatars, refusals
from rooms.models import Member

logger = logging.getLogger(__name__)

# By this a page tells the room's messages from the others on its socket.
LABEL = "<!-- room -->"
# Long enough for the next screen, or a reload, to open its feed.
GRACE_SECONDS = 3.0
# The pings that come within this long share one commit.
REPORTS_REST_SECONDS = 0.5

# By user and code: the room and page of a feed that has just been dropped. The next goes on as that page.
_between_screens: dict[tuple[int, str], tuple[int, UUID, asyncio.TimerHandle]] = memory.hold({})


class Latest(NamedTuple):
    member: Member | None
    newest_line: int


class RoomFeed(Feed):
    """Its argument is "CODE.KIND.MARK", of which the last two may be left out: see `Kind` and `updates.mark`.

    With the kind "nothing" it only keeps its user present, and names their table in a tournament.
    """

    room_id = 0
    audience: Audience | None = None

    async def opened(self) -> None:
        self.code, shows, self.mark, *_ = *self.argument.split("."), "", ""
        self.kind = cast(Kind, shows) if shows in get_args(Kind) else "drawer"
        self.is_silent, self.language, self.shown = shows == "nothing", self.socket.language, Shown({})
        room_id, self.page = _take_over(self.user.pk, self.code) or (0, uuid4())
        member = await _arrivals.ask(self)
        self.room_id = member.room_id if member else room_id
        if self.is_dropped:
            self.drop()
        elif member is None:
            await self.show(refusals.not_in_room())
        elif self.is_silent:
            await self._name_the_table(member)
        else:
            self.audience = Audience.joined_by(self, member.room_id)

    async def pinged(self) -> None:
        if not self.is_dropped:
            spawn(self._report())

    def drop(self) -> None:
        """The next screen's feed opens before this one is closed, and must find its page."""
        super().drop()
        if self.audience:
            self.audience.leave(self)
        if self.room_id:
            _keep(self.user.pk, self.code, self.room_id, self.page)
        self.audience, self.room_id = None, 0

    def paint(self, display: Display, chat: ChatDisplay) -> Update:
        me, shown, version = display.overview.member(self.user), self.shown, display.room.version
        if shown.parts and me.match_id not in (None, shown.match_id):
            # Whoever is called to a table is about to go, so the rest waits until they turn out to stay.
            parts: dict[str, Part] = {"signal": display.signal_for(me)}
            now_shown = shown._replace(match_id=me.match_id)
        else:
            parts = display.parts_for(me, self.kind) if version != shown.version else {}
            parts |= chat.parts_for(me)
            now_shown = Shown({}, version, chat.log.newest, me.match_id)
        if not shown.parts and self.mark == updates.mark(version, parts):
            return Update("", now_shown._replace(parts=updates.untimed(parts)))
        return Update(updates.between(shown.parts, parts), now_shown._replace(parts=shown.parts | parts))

    async def show(self, update: Update | Refusal) -> None:
        if isinstance(update, Update):
            self.shown = update.shown
            if update.html:
                await self.send(LABEL + update.html)
            return
        if not self.is_silent:
            await self.send(LABEL + self.socket.render("rooms/lobby/parts/gone.html", {"refusal": update}))
        self.drop()
        if isinstance(self.socket, RoomSocket):
            await self.socket.turn_away(update)

    async def _report(self) -> None:
        """Also makes good any news that was lost."""
        try:
            member, newest_line = await _reports.ask(self)
        except DATABASE_TROUBLE as error:
            logger.warning("A room's page is left to report at its next ping: %s", error)
            return
        latest = member and (member.room.version, newest_line)
        if self.audience and latest != (self.shown.version, self.shown.newest_line):
            self.audience.catch_up(self)
        elif member and self.is_silent:
            await self._name_the_table(member)

    async def _name_the_table(self, member: Member) -> None:
        if member.table_id:
            url = reverse("match", args=[member.table_id])
            await self.send(json.dumps({"event": "seated", "url": url}))


def _members_of(feeds: list[RoomFeed]) -> dict[RoomFeed, Member]:
    # A wrong code and someone else's room get one answer, so codes cannot be tried here.
    found = changes.memberships([feed.user for feed in feeds])
    return {
        feed: member
        for feed in feeds
        if (member := found.get(feed.user.pk))
        and member.room.was_opened_by(feed.code)
        and not feed.is_dropped
    }


def _arrive_all(feeds: list[RoomFeed]) -> list[Member | None]:
    members = _members_of(feeds)
    attendance.report_all({feed.page: member for feed, member in members.items()})
    for feed, member in members.items():
        # They may have been choosing a picture, with a feed open all the while.
        if feed.kind == "page":
            lent_avatars.hand_back(member)
    return [members.get(feed) for feed in feeds]


def _report_all(feeds: list[RoomFeed]) -> list[Latest]:
    members = _members_of(feeds)
    attendance.report_all({feed.page: member for feed, member in members.items()})
    newest = talk.newest_lines({each.room_id for each in members.values()})
    return [Latest(members.get(feed), newest.get(feed.room_id, 0)) for feed in feeds]


_arrivals, _reports = Batches(_arrive_all), Batches(_report_all, rest_seconds=REPORTS_REST_SECONDS)


def _keep(user_id: int, code: str, room_id: int, page: UUID) -> None:
    # Any that is kept already is another tab's.
    _give_up(user_id, code)
    timer = asyncio.get_running_loop().call_later(GRACE_SECONDS, _give_up, user_id, code)
    _between_screens[user_id, code] = room_id, page, timer


def _take_over(user_id: int, code: str) -> tuple[int, UUID] | None:
    if (user_id, code) not in _between_screens:
        return None
    room_id, page, timer = _between_screens.pop((user_id, code))
    timer.cancel()
    return room_id, page


def _give_up(user_id: int, code: str) -> None:
    if kept := _take_over(user_id, code):
        spawn(_depart(*kept))


async def _depart(room_id: int, page: UUID) -> None:
    try:
        await database_sync_to_async(attendance.depart)(room_id=room_id, page=page)
    except DATABASE_TROUBLE as error:
        logger.warning("A closed page is left for the sweep to notice: %s", error)


class RoomSocket(FeedSocket):
    """One room at an address of its own. It closes when its user is out of the room."""

    def feeds_asked_for(self) -> dict[str, str]:
        return super().feeds_asked_for() | {"room": f"{self.scope['url_route']['kwargs']['code']}.page"}

    async def opened(self) -> None:
        # Only a page asks for news, and a page comes here only if it was opened before an upgrade.
        if self.asked("news"):
            await self.send(documents.RELOAD)
        await super().opened()
