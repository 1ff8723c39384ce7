"""The snapshots that a match gains in one commit, as they are worked out."""

from dataclasses import dataclass, field, replace
from typing import Any

from gameplay import engine
from gameplay.engine import Command, Event, Game
from gameplay.matches import seat_states
from gameplay.matches.snapshot import Snapshot, StepRecord


@dataclass
class Draft:
    latest: Snapshot
    now: int  # ms since the epoch
    snapshots: list[Snapshot] = field(default_factory=list)

    @property
    def match_time(self) -> int:
        return max(self.latest.time_at(self.now), self.latest.step.at)

    @property
    def move_time(self) -> int:
        """A move that was made in time counts from when it shows, so the next seat gets its whole clock."""
        return min(self.match_time, self.latest.game.deadline - 1)

    def apply(self, seat: int, command: Command, at: int) -> None:
        game, events = engine.apply(self.latest.game, seat, command, at)
        # A repeated call is accepted, and is nothing new.
        if events:
            self.record(game, StepRecord(game.now, seat, command.dump(), events))

    def note(
        self, event: Event, seat: int | None = None, command: Command | None = None, **changes: Any
    ) -> None:
        """A step that leaves the cards as they are."""
        step = StepRecord(self.move_time, seat, command.dump() if command else None, [event])
        self.record(self.latest.game, step, **changes)

    def record(self, game: Game, step: StepRecord, **changes: Any) -> None:
        before = self.latest
        tally = seat_states.tallied(before.seat_states, step)
        by_a_person = step.seat is not None and not (tally[step.seat].level or before.pause)
        after = Snapshot(
            match_id=before.match_id,
            version=before.version + 1,
            mode=before.mode,
            game=game,
            seat_states=tally,
            step=step,
            origin=before.origin,
            stepped_at=max(self.now, before.stepped_at),
            plans=seat_states.planned(before.plans, game, tally, step),
            wait=None if game.over else before.wait,
            was_cut_off=before.was_cut_off,
            pause=None if game.over else before.pause,
            starts=before.starts,
            idle_since=self.now if by_a_person else before.idle_since,
            follows=before.revision,
        )
        self.latest = replace(after, **changes) if changes else after
        self.snapshots.append(self.latest)

    def amend(self, **changes: Any) -> None:
        """A change to the clock or to who is away. It is saved and announced, but is no step of the game."""
        before = self.latest
        later = max(self.now, before.stepped_at + 1)
        self.latest = replace(before, stepped_at=later, follows=before.revision, **changes)
        self.snapshots.append(self.latest)
