"""A match at one version: the game, and what the site keeps beside it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self

from gameplay.engine import Event, Game
from gameplay.engine.clocks import NEVER

FORMAT = 2
AUTOPILOT_LEVEL = "easy"
COUNTDOWN_MS = 3000
# Two time-outs of a turn this short are soon over. Nobody should sit through two longer ones.
SHORT_TURN_MS, AWAY_AT_MOST_MS = 10_000, 20_000
IDLE_AT_MOST_MS = 24 * 60 * 60 * 1000

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def was_left(events: list[Event]) -> bool:
    return bool(events) and events[0]["kind"] == "left"


class SeatState(NamedTuple):
    """Who decides for a seat, and how they have done."""

    bot_level: str = ""
    autopilot: bool = False
    time_outs_in_a_row: int = 0
    decisions: int = 0
    autopilot_decisions: int = 0
    challenges: int = 0
    challenges_won: int = 0
    catches: int = 0
    challenges_survived: int = 0
    acted: bool = False  # its owner has made a decision of their own
    gone: bool = False  # its owner has given it up for good
    away_since: int | None = None  # the match time from which it has had no link
    out: bool = False  # it has its place, and the others play on
    character: str = ""  # of a house bot. The autopilot has none

    @property
    def level(self) -> str:
        """The bot that plays the seat now, if any."""
        return AUTOPILOT_LEVEL if self.autopilot or self.gone else self.bot_level

    @property
    def good_calls(self) -> int:
        return self.challenges_won + self.challenges_survived + self.catches

    @property
    def mostly_autopilot(self) -> bool:
        return self.autopilot_decisions * 2 > self.decisions


class BotPlan(NamedTuple):
    """When a bot will take its turn or, with a target, catch someone; or else do something `special`."""

    at: int
    seat: int
    target: int | None = None
    special: Literal["", "jump_in", "take_over"] = ""


class StepRecord(NamedTuple):
    """The step that led to a snapshot."""

    at: int
    seat: int | None
    command: dict[str, Any] | None
    events: list[Event]


class Wait(NamedTuple):
    """The clock stands at `time` until the table's people are there, or `patience` has run out."""

    time: int
    since: int  # ms since the epoch, like `until`
    until: int
    patience: int


class Pause(NamedTuple):
    time: int  # where the clock stands
    seat: int | None  # who asked, unless it was a host with no seat


class Revision(NamedTuple):
    """Puts a match's snapshots in order. The end of a wait is no step, so it changes only `stepped_at`."""

    version: int
    stepped_at: int


class SeatResult(NamedTuple):
    rank: int
    points: int
    score: int = 0
    bonus: int = 0


@dataclass(frozen=True, repr=False)
class Snapshot:
    match_id: int
    version: int
    mode: str
    game: Game
    seat_states: tuple[SeatState, ...]
    step: StepRecord
    origin: int  # ms since the epoch at match time 0
    stepped_at: int  # ms since the epoch
    plans: tuple[BotPlan, ...] = ()
    result: tuple[SeatResult, ...] = ()
    void: bool = False
    wait: Wait | None = None
    was_cut_off: bool = False  # the one wait for everyone's lost link has been used
    pause: Pause | None = None
    starts: int = 0  # the match time at which the latest countdown ends
    idle_since: int = 0  # ms since the epoch at the deal, a pause or a person's latest act
    follows: Revision | None = field(default=None, compare=False)  # known only where it was worked out

    @property
    def over(self) -> bool:
        return self.void or self.game.over

    @property
    def abandoned(self) -> bool:
        """It ended because its one person left, so nobody has won it."""
        return was_left(self.step.events)

    @cached_property
    def revision(self) -> Revision:
        return Revision(self.version, self.stepped_at)

    @property
    def is_a_step(self) -> bool:
        return self.follows is None or self.follows.version < self.version

    @property
    def people(self) -> list[int]:
        """The seats that no bot is playing, and that play may have to wait for."""
        return [
            seat for seat, state in enumerate(self.seat_states) if not (state.level or self.looks_on(seat))
        ]

    def looks_on(self, seat: int) -> bool:
        """It is out, and does not owe the colour for its last card."""
        return self.seat_states[seat].out and seat != self.game.turn

    @cached_property
    def away(self) -> list[int]:
        return [seat for seat, state in enumerate(self.seat_states) if state.away_since is not None]

    @cached_property
    def on_autopilot(self) -> tuple[bool, ...]:
        return tuple([state.autopilot for state in self.seat_states])

    def time_at(self, now: int) -> int:
        """Match time, from ms since the epoch."""
        standing = self.pause or self.wait
        return standing.time if standing else now - self.origin

    @property
    def next_plan(self) -> BotPlan | None:
        plans, clocks = self.plans, self.game.clocks
        if clocks.decision > SHORT_TURN_MS:
            plans += tuple(
                BotPlan(state.away_since + AWAY_AT_MOST_MS, seat, special="take_over")
                for seat, state in enumerate(self.seat_states)
                if state.away_since is not None and clocks.turn_of(seat) < NEVER
            )
        return min(plans, key=attrgetter("at"), default=None)

    @property
    def lapses_at(self) -> int:
        """When a match that no clock would end is ended anyway."""
        return self.idle_since + IDLE_AT_MOST_MS if self.pause or self.game.clocks.endless else NEVER

    @property
    def due_at(self) -> int:
        if self.pause:
            return self.lapses_at
        if self.wait:
            return self.wait.until
        plan, deadline = self.next_plan, self.game.deadline
        return min(self.origin + (min(plan.at, deadline) if plan else deadline), self.lapses_at)

    @cached_property
    def text(self) -> str:
        return compact_json(
            {
                "format": FORMAT,
                "mode": self.mode,
                "game": self.game.dump(),
                "pilots": self.seat_states,
                "step": self.step,
                "origin": self.origin,
                "stepped_at": self.stepped_at,
                "plans": self.plans,
                "result": self.result,
                "wait": self.wait,
                "was_cut_off": self.was_cut_off,
                "pause": self.pause,
                "starts": self.starts,
                "idle_since": self.idle_since,
            }
        )

    @classmethod
    def load(cls, stored: dict[str, Any], *, match_id: int, version: int, void: bool = False) -> Self:
        if stored["format"] != FORMAT:
            raise ValueError(f"unknown snapshot format {stored['format']}")
        return cls(
            match_id=match_id,
            version=version,
            mode=stored["mode"],
            game=Game.load(stored["game"]),
            seat_states=tuple(SeatState(*each) for each in stored["pilots"]),
            step=StepRecord(*stored["step"]),
            origin=stored["origin"],
            stepped_at=stored["stepped_at"],
            plans=tuple(BotPlan(*each) for each in stored["plans"]),
            result=tuple(SeatResult(*each) for each in stored["result"]),
            void=void,
            wait=Wait(*stored["wait"]) if stored["wait"] else None,
            was_cut_off=stored["was_cut_off"],
            pause=Pause(*stored["pause"]) if stored["pause"] else None,
            starts=stored["starts"],
            idle_since=stored["idle_since"],
        )
