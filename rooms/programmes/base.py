"""What a room asks of its programme and of its scoreboard, and the steps that all programmes take alike.

Whoever calls a method that writes holds the room, so each step is taken once, and a restart loses none.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, ClassVar, Literal

from core import clock
from core.refusals import Refusal
from gameplay.matches import dealing
from gameplay.models import Match, Seat
from gameplay.modes import Mode
from gameplay.table.board import Board
from rooms.models import Member, Room
from rooms.models.programmes import Contestant, Series, Tournament
from rooms.seating import table

HELD_AT_MOST = timedelta(hours=24)
# After an outage, for the pages to come back before anyone is taken for absent.
RETURN_WAIT = timedelta(seconds=15)

# What a match's end means: the programme is over, it deals again, or it waits for its other matches.
NextStep = Literal["end", "deal", "wait"]


class Programme(ABC):
    MODE: ClassVar[Mode]
    BETWEEN_DEALS: ClassVar[timedelta]
    # When the site has no table free, or is closed for maintenance.
    RETRY_AFTER: ClassVar[timedelta]
    # The reason and the words for whatever must wait until it has ended.
    UNDER_WAY: ClassVar[tuple[str, Any]]

    def __init__(self, room: Room) -> None:
        self.room = room

    # Who is dealt next, and when

    @abstractmethod
    def obstacle(self, players: list[Member]) -> Refusal | None:
        """What would stop the deal even if everyone were ready."""

    @abstractmethod
    def deal(self, players: list[Member]) -> None:
        """Begins, or deals again if it is running. Raises Refusal, and then changes nothing."""

    def tend(self, *, up_since: datetime) -> None:
        """Does whatever has fallen due."""
        room, now = self.room, clock.now()
        if not room.next_deal_at or room.next_deal_at > now:
            return
        if (room.running and room.running.held) or room.expires_at:
            self.stop()
        elif now < up_since + RETURN_WAIT:
            self._schedule(up_since + RETURN_WAIT - now)
        else:
            try:
                self._deal_on_time(table.players_among(room.roster()))
            except (dealing.NotDealing, dealing.AlreadyPlaying):
                self._schedule(self.RETRY_AFTER)

    # What a match's end means

    @abstractmethod
    def live_match_ids(self) -> list[int]:
        """Those that it has dealt and not yet counted."""

    def count(self, match: Match, seats: list[Seat]) -> None:
        step = self._take_result(match, seats)
        if (stored := self.room.running) is None:
            return
        if step == "end" or (stored.stopping and not self.live_match_ids()):
            self.end()
        elif step == "deal" and not (stored.held or stored.stopping):
            self._schedule(self.BETWEEN_DEALS)

    # How to pause and stop

    def hold(self, *, held: bool) -> None:
        if (stored := self.room.running) and stored.held != held and not stored.stopping:
            stored.held = held
            self._schedule(HELD_AT_MOST if held else self.BETWEEN_DEALS if self._owes_a_deal() else None)

    def stop(self) -> None:
        """Nothing more is dealt. Matches that are live still count."""
        if stored := self.room.running:
            stored.stopping = True
            self._schedule(None)
            if not self.live_match_ids():
                self.end()

    def end(self) -> None:
        if stored := self.room.running:
            stored.ended_at, stored.next_deal_at, stored.held = clock.now(), None, False
            stored.save()
            self._award_title()

    @abstractmethod
    def _take_result(self, match: Match, seats: list[Seat]) -> NextStep: ...

    def _award_title(self) -> None:  # noqa: B027
        """For a programme of several deals, which has just ended."""

    def _deal_on_time(self, players: list[Member]) -> None:
        self.deal(players)

    def _owes_a_deal(self) -> bool:
        return not self.live_match_ids()

    def _begin(self, *, series: Series | None = None, tournament: Tournament | None = None) -> None:
        """After its first deal, which may be refused."""
        room = self.room
        room.series, room.tournament, room.match_terms = series, tournament, room.terms
        room.offer, room.starts_at, room.missed_start = {}, None, None

    def _schedule(self, wait: timedelta | None) -> None:
        due = None if wait is None else clock.now() + wait
        if stored := self.room.running:
            stored.next_deal_at = due
            stored.save()
        else:
            self.room.starts_at = due


class Scoreboard(ABC):
    """How a room's latest programme stands. It writes nothing."""

    # What the room's pages include while it runs: "next" between deals, "controls" at a table, and "door".
    TEMPLATES: ClassVar[Mapping[str, str]] = {}

    def __init__(self, room: Room) -> None:
        self.room = room

    @abstractmethod
    def board(self) -> Board | None:
        """For the shared screen, between deals and afterwards."""

    def shown_match_ids(self) -> list[int]:
        """The tables on the shared screen."""
        return [self.room.match_id] if self.room.playing and self.room.match_id else []

    def context(self) -> dict[str, Any]:
        """For the room's pages."""
        return {}

    def entrant_of(self, member: Member) -> Contestant | None:
        """While a tournament runs."""
        return None

    def context_of(self, member: Member) -> dict[str, Any]:
        return {"may_ask_for_a_seat": member.watching, "may_be_seated": member.watching}

    def as_json(self) -> dict[str, Any]:
        return {}
