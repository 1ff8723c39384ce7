"""All that the clients saw and sent, kept outside the site to be compared with what it stored."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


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


class Witness:
    def __init__(self) -> None:
        self.tables: defaultdict[int, Table] = defaultdict(Table)
        self.finishing = False
        self.stalled: set[int] = set()
        self.bots_stalled = False

    def live(self) -> set[int]:
        return {match for match, table in self.tables.items() if table.result is None}

    def under_way_among_people(self) -> int:
        live = (self.tables[match] for match in self.live())
        return sum(table.people > 1 and len(table.versions) > 1 for table in live)

    def expect_play(self) -> None:
        """Until each live match has moved on, and a bot has moved somewhere, play has not resumed."""
        now = time.monotonic()
        # Nothing is expected of a match that is still counting down.
        self.stalled = {
            match for match in self.live() if min(self.tables[match].origins.values(), default=now) < now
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
        elif not state["waiting"]:
            self.saw_the_time(match, version, state["now"])
        # A new socket's first state may tell of a move made long before.
        moved = state["decision"] > table.decision and not greeting
        table.decision = max(table.decision, state["decision"])
        if moved or state["over"]:
            self.stalled.discard(match)
        if moved and any(e["kind"] == "played" and state["seats"][e["seat"]]["bot"] for e in state["events"]):
            self.bots_stalled = False
