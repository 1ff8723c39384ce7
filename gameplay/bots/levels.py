"""How each level behaves."""

from random import Random
from typing import NamedTuple

from gameplay.bots.memory import Memory
from gameplay.engine import Command, View
from gameplay.engine.cards import COLOR_OF, POINTS_OF
from gameplay.engine.commands import DECISIONS, UNO


class Level(NamedTuple):
    remembers: bool
    noise: float
    forgets_uno: float
    notices: float
    reaction_ms: tuple[int, int]


_LEVELS = {
    "easy": Level(False, 3.0, forgets_uno=0.25, notices=0.35, reaction_ms=(2000, 2900)),
    "normal": Level(False, 0.1, forgets_uno=0.0, notices=0.7, reaction_ms=(1500, 2600)),
    "hard": Level(True, 0.1, forgets_uno=0.0, notices=0.95, reaction_ms=(1100, 1900)),
}
LEVELS = tuple(_LEVELS)


def needs_memory(level: str) -> bool:
    return _LEVELS[level].remembers


def choose(level: str, view: View, memory: Memory, rng: Random) -> list[Command]:
    """The decision of the seat on turn, after a call of UNO if it makes one."""
    habits = _LEVELS[level]
    options = [move for move in view.moves if move.do in DECISIONS]
    move = max(options, key=lambda option: _worth(option, view) + habits.noise * rng.random())
    if move.do == "play" and UNO in view.moves and rng.random() >= habits.forgets_uno:
        return [UNO, move]
    return [move]


def _worth(move: Command, view: View) -> float:
    if move.card is None:
        return -10 - (move.do == "challenge")
    held = [COLOR_OF[card] for card in view.hand].count(move.color or COLOR_OF[move.card])
    return held / 2 + POINTS_OF[move.card] / 50 - 5 * (move.color is not None)


def catch_delay(level: str, rng: Random) -> int | None:
    """Ms from a rival's exposure until this bot catches them, or None if it does not notice."""
    habits = _LEVELS[level]
    return rng.randint(*habits.reaction_ms) if rng.random() < habits.notices else None


def pause(rng: Random, mean_ms: float) -> int:
    """Time to think: mostly brisk, now and then a long look, and never over twice the mean."""
    return round(mean_ms * rng.triangular(0.4, 2.0, 0.6))
