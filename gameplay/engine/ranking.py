from collections.abc import Sequence
from typing import NamedTuple

from gameplay.engine import cards
from gameplay.engine.cards import Card
from gameplay.engine.rules import Rules


class Placing(NamedTuple):
    rank: int
    points: int
    went_out: bool


def placings(hands: Sequence[Sequence[Card]], rules: Rules) -> list[Placing]:
    """By seat. `points` are the seat's own, even where the rank is its team's."""
    sides = [rules.side_of(seat) for seat in range(len(hands))]
    merit = {side: _merit([hands[seat] for seat in side]) for side in sides}
    return [
        Placing(
            rank=1 + sum(other < merit[side] for other in merit.values()),
            points=cards.points(hand),
            went_out=not all(hands[seat] for seat in side),
        )
        for hand, side in zip(hands, sides, strict=True)
    ]


def earnings(*, ranks: Sequence[int], points: Sequence[int]) -> list[int]:
    """In a series, every seat ranked first earns the points of all those ranked below it."""
    below = sum(held for rank, held in zip(ranks, points, strict=True) if rank > 1)
    return [below if rank == 1 else 0 for rank in ranks]


def _merit(hands: list[Sequence[Card]]) -> tuple[bool, int, int]:
    """Lower is better."""
    return all(hands), sum(map(cards.points, hands)), sum(map(len, hands))
