"""All that the clients saw and sent, kept outside the site to be compared with what it stored."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]

DECISIONS = ("play", "draw", "keep", "accept", "challenge")
# After a pause: the roll call, and the countdown.
RESTART_SECONDS = 5


def public(events: Iterable[Mapping[str, Any]]) -> str:
    """A step as every seat sees it."""
    return repr(
        [[event.get(name) for name in ("kind", "seat", "card", "color", "count")] for event in events]
    )


@dataclass
class Table:
    # Every account that anyone was given of each version. There should be one.
    versions: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    # When match time 0 was, by the drill's clock, as of each version.
    origins: dict[int, float] = field(default_factory=dict)
    # By seat, then by decision.
    commands: defaultdict[int, dict[int, Json]] = field(default_factory=lambda: defaultdict(dict))
    decision: int = -1
    people: int = 0
    result: list[Json] | None = None
    in_a_room: bool = False
    voided_by_the_drill: bool = False
    # Where the clock was shown to stand at each version, or None for a match that was not paused.
    standing: defaultdict[int, set[int | None]] = field(default_factory=lambda: defaultdict(set))
    version: int = -1
    # By the drill's clock. No move is expected before it.
    rests_until: float = 0

    @property
    def is_paused(self) -> bool:
        return self.rests_until == inf


class Look(NamedTuple):
    """A fresh look at a room that should be paused."""

    match: int | None  # None between two hands
    paused: bool
    clock: tuple[int, int | None] | None = None  # the match time and the deadline


@dataclass
class Pause:
    first: Look  # once the site had agreed to it
    last: Look | None = None  # before anyone asked to resume
    faults_before: int = 0
    faults_met: int = 0


class Contest(NamedTuple):
    """What the drill asked of a room's tournaments. Each field is a setting."""

    format: Literal["knockout", "rounds"]
    table_size: int
    rounds: int = 3


@dataclass
class RoomLog:
    people: list[str]
    bots: list[str] = field(default_factory=list)
    contest: Contest | None = None
    # Of each series, every account that differed from the one before.
    series: list[list[Json]] = field(default_factory=list)
    # The same of each tournament, and its standings.csv, by its id.
    tournaments: dict[int, list[Json]] = field(default_factory=dict)
    spreadsheets: dict[int, bytes] = field(default_factory=dict)
    # The host ended its last series or tournament.
    was_stopped: bool = False
    longest_wait: float = 0
    faults_before_deals: set[int] = field(default_factory=set)
    pauses: list[Pause] = field(default_factory=list)
    records: dict[int, bytes] = field(default_factory=dict)
    # The rows for all time, at the end, once it has been kept.
    group_table: list[Json] | None = None

    def __str__(self) -> str:
        return f"{self.people[0]}'s room"

    def saw(self, room: Json) -> None:
        if room["series"]:
            self.saw_a_series(room["series"])
        if room["tournament"]:
            self.saw_a_tournament(room["tournament"])

    def saw_a_series(self, shown: Json) -> None:
        before = self.series[-1][-1] if self.series else None
        if shown != before:
            if before is None or before["winners"]:
                self.series.append([])
            self.series[-1].append(shown)

    def saw_a_tournament(self, shown: Json) -> None:
        accounts = self.tournaments.setdefault(shown["id"], [])
        if shown not in accounts[-1:]:
            accounts.append(shown)


class Witness:
    def __init__(self) -> None:
        self.tables: defaultdict[int, Table] = defaultdict(Table)
        self.rooms: list[RoomLog] = []
        self.told_of_a_purchase: set[str] = set()
        self.faults_begun = self.faults_over = 0
        self.calm_since = 0.0
        self.finishing = False
        self.stalled: set[int] = set()
        self.bots_stalled = False

    def live(self) -> set[int]:
        return {match for match, table in self.tables.items() if table.result is None}

    def live_outside_rooms(self) -> list[Table]:
        return [table for table in self.tables.values() if table.result is None and not table.in_a_room]

    def under_way_among_people(self) -> int:
        return sum(table.people > 1 and len(table.versions) > 1 for table in self.live_outside_rooms())

    def saw_a_fault_begin(self) -> None:
        self.faults_begun, self.calm_since = self.faults_begun + 1, inf

    def saw_the_fault_end(self) -> None:
        self.faults_over, self.calm_since = self.faults_begun, time.monotonic()

    def expect_play(self) -> None:
        """Until each live match has moved on, and a bot has moved somewhere, play has not resumed."""
        now = time.monotonic()
        # Nothing is expected of a match that is paused, or still counting down.
        self.stalled = {
            match
            for match in self.live()
            if min(self.tables[match].origins.values(), default=now) < now
            and self.tables[match].rests_until < now
        }
        self.bots_stalled = True

    def saw_the_time(self, match: int, version: int, now: int) -> None:
        origins, origin = self.tables[match].origins, time.monotonic() - now / 1000
        origins[version] = min(origin, origins.get(version, origin))

    def saw(self, match: int, state: Json, *, greeting: bool) -> None:
        table, version = self.tables[match], state["version"]
        table.people = sum(not seat["bot"] for seat in state["seats"])
        table.versions[version].add(public(state["events"]))
        if state["over"]:
            table.result = state["result"]
        else:
            self._saw_the_clock(match, state)
        # A new socket's first state may tell of a move made long before.
        moved = state["decision"] > table.decision and not greeting
        table.decision = max(table.decision, state["decision"])
        if moved or state["over"]:
            self.stalled.discard(match)
        if moved and any(e["kind"] == "played" and state["seats"][e["seat"]]["bot"] for e in state["events"]):
            self.bots_stalled = False

    def _saw_the_clock(self, match: int, state: Json) -> None:
        table, version, paused = self.tables[match], state["version"], state["paused"]
        table.standing[version].add(state["now"] if paused else None)
        if not (paused or state["waiting"]):
            self.saw_the_time(match, version, state["now"])
        if version >= table.version and paused != table.is_paused:
            table.rests_until = inf if paused else time.monotonic() + RESTART_SECONDS
            self.stalled.discard(match)
        table.version = max(table.version, version)
