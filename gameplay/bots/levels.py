"""How each level behaves."""

from random import Random
from typing import NamedTuple

from gameplay.bots import policy, tuned
from gameplay.bots.memory import Memory
from gameplay.bots.outlook import Outlook
from gameplay.engine import Command, View
from gameplay.engine.commands import UNO

RULES_OF_THUMB: policy.Weights = {
    "draw": (-20,),
    "keep": (-20,),
    "wild": (-5, 0, 0, 0, 12),
    "draw_four": (-6, 3, 0, 0, 13),
    "skip": (0, 1, 0, 1, 4),
    "reverse": (0, 0, 0, 1, 4),
    "draw_two": (0, 1, 0, 1, 4),
    "points": (0.5, 0, 0, 1, 2),
    "stranded": (-2,),
    "runs_out": (12,),
    "color_share": (4,),
    "color_held": (1,),
    "victim_short": (3,),
    "bluff_risk": (-4,),
    "rival_short": (-2,),
    "partner_plays": (4,),
    "partner_out": (15,),
    "stack": (14,),
    "trade_cards": (4,),
    "challenge": (-10,),
    "suspicion": (25,),
}


class Habits(NamedTuple):
    whim: float  # up to this much is added at random to each move's worth
    notices: float  # the share of exposed rivals that it goes to catch
    reaction_ms: tuple[int, int]
    forgets_uno: float = 0
    remembers: bool = False
    in_a_duel: policy.Weights = RULES_OF_THUMB
    in_a_crowd: policy.Weights = RULES_OF_THUMB


_LEVELS = {
    "easy": Habits(whim=12, notices=0.35, reaction_ms=(2000, 2900), forgets_uno=0.25),
    "normal": Habits(whim=1, notices=0.7, reaction_ms=(1500, 2600)),
    "hard": Habits(
        whim=0.01,
        notices=0.95,
        reaction_ms=(1100, 1900),
        remembers=True,
        in_a_duel=tuned.DUEL,
        in_a_crowd=tuned.CROWD,
    ),
}
LEVELS = tuple(_LEVELS)


def needs_memory(level: str) -> bool:
    return _LEVELS[level].remembers


def choose(level: str, view: View, memory: Memory, rng: Random) -> list[Command]:
    """The decision of the seat on turn, after a call of UNO if it makes one."""
    habits = _LEVELS[level]
    moves = policy.options(view)
    move = moves[0]
    if len(moves) > 1:
        outlook = Outlook(view, memory if habits.remembers else Memory.of(view, ()))
        weights = habits.in_a_duel if len(view.counts) == 2 else habits.in_a_crowd
        worths = [worth + habits.whim * rng.random() for worth in policy.worths(moves, outlook, weights)]
        move = moves[worths.index(max(worths))]
    return [move] if rng.random() < habits.forgets_uno else with_call(move, view)


def with_call(move: Command, view: View) -> list[Command]:
    """Calls UNO first if the move leaves one card."""
    return [UNO, move] if move.card and len(view.hand) == 2 and UNO in view.moves else [move]


def catch_delay(level: str, rng: Random) -> int | None:
    """Ms from a rival's exposure until this bot catches them, or None if it does not notice."""
    habits = _LEVELS[level]
    return rng.randint(*habits.reaction_ms) if rng.random() < habits.notices else None


def pause(rng: Random, mean_ms: float) -> int:
    """Time to think: mostly brisk, now and then a long look, and never over twice the mean."""
    return round(mean_ms * rng.triangular(0.4, 2.0, 0.6))
