"""What missions and achievements count, and how far someone has got with one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.functional import Promise

Counts = Mapping[str, int]


class Deed(StrEnum):
    """Something that a player did, as gameplay/deeds/reading.py finds it. The values are stored."""

    # At most once a match.
    MATCH = auto()
    DUEL = auto()
    TEAM_MATCH = auto()
    WILD_MATCH = auto()
    TOURNAMENT_HAND = auto()
    BIG_TABLE = auto()
    TOP_HALF = auto()
    WIN = auto()
    DUEL_WIN = auto()
    TEAM_WIN = auto()
    WIN_OVER_HARD_BOT = auto()
    WIN_ON_POINTS = auto()
    COMEBACK = auto()
    OUT_ON_A_WILD = auto()
    OUT_WITH_NO_DRAW = auto()
    PHOTO_FINISH = auto()
    OUT_IN_THE_DARK = auto()
    OUT_FOR_A_PLACE = auto()
    LAST_ONE_LEFT = auto()
    TOP_OF_THE_LADDER = auto()
    # Once for each card.
    CARD = auto()
    RED = auto()
    YELLOW = auto()
    GREEN = auto()
    BLUE = auto()
    SKIP = auto()
    REVERSE = auto()
    DRAW_TWO = auto()
    WILD = auto()
    FLIP = auto()
    # Each time.
    UNO = auto()
    CATCH = auto()
    BLUFF_CALLED = auto()
    BLUFF_UNCALLED = auto()
    PROVED_HONEST = auto()
    STACK = auto()
    BIG_PENALTY = auto()
    JUMP_IN = auto()
    SWAP = auto()
    DEFLECTION = auto()
    KNOCK_OUT = auto()


@dataclass(frozen=True, slots=True)
class Goal:
    """`id` is stored and is in the API, so it never changes. `picture` names a card or an icon."""

    id: str
    deed: Deed
    target: int
    picture: str
    wording: Promise | str
    title: Promise | str = ""

    @property
    def sentence(self) -> str:
        return str(self.wording) % {"target": self.target}

    def progress(self, counts: Counts, earlier: Counts | None = None) -> "GoalProgress":
        done = min(counts.get(self.deed, 0), self.target)
        return GoalProgress(
            self, done, done if earlier is None else min(earlier.get(self.deed, 0), self.target)
        )


class GoalProgress(NamedTuple):
    goal: Goal
    done: int
    before: int

    @property
    def reached(self) -> bool:
        return self.done == self.goal.target

    @property
    def gained(self) -> int:
        return self.done - self.before

    @property
    def share(self) -> float:
        return self.done / self.goal.target


def nearest_first(progress: GoalProgress) -> tuple[bool, float]:
    """A sort key. What is finished goes last."""
    return progress.reached, -progress.share
