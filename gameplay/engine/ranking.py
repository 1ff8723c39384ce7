from collections.abc import Sequence
from typing import NamedTuple

from gameplay.engine import seating
from gameplay.engine.cards import Card
from gameplay.engine.rules import Rules


class Placing(NamedTuple):
    rank: int
    points: int
    went_out: bool


def placings(hands: Sequence[Sequence[Card]], rules: Rules) -> list[Placing]:
    """By seat. `points` are the seat's own, even where the rank is its team's."""
    sides = [rules.side_of(seat) for seat in range(len(hands))]
    points, out = [rules.deck.points(hand) for hand in hands], seating.went_out(hands)
    # Lower is better.
    order = {
        side: (out not in side, sum(points[seat] for seat in side), sum(len(hands[seat]) for seat in side))
        for side in sides
    }
    return [
        Placing(1 + sum(other < order[side] for other in order.values()), held, went_out=out in side)
        for held, side in zip(points, sides, strict=True)
    ]


def earnings(*, ranks: Sequence[int], points: Sequence[int]) -> list[int]:
    """In a series, every seat ranked first earns the points of all those ranked below it."""
    below = sum(held for rank, held in zip(ranks, points, strict=True) if rank > 1)
    return [below if rank == 1 else 0 for rank in ranks]
