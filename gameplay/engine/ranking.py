from collections.abc import Sequence
from typing import NamedTuple

from gameplay.engine.state import Game

GAIN_OF_A_WIN = 12


class Placing(NamedTuple):
    rank: int
    points: int
    went_out: bool


def placings(game: Game) -> list[Placing]:
    """By seat. `points` are the seat's own, even where the rank is its team's."""
    deck, hands = game.rules.deck, game.hands
    sides = [game.rules.side_of(seat) for seat in range(len(hands))]
    points = [
        deck.knocked_out_points if seat in game.knocked_out else deck.points(hand)
        for seat, hand in enumerate(hands)
    ]
    # Those still in stand between the two kinds of out. Lower is better.
    places = [game.place_of(seat) or len(game.went_out) + 1 for seat in range(len(hands))]
    order = {
        side: (
            min(places[seat] for seat in side),
            sum(points[seat] for seat in side),
            sum(len(hands[seat]) for seat in side),
        )
        for side in sides
    }
    return [
        Placing(
            1 + sum(other < order[side] for other in order.values()),
            held,
            went_out=any(seat in game.went_out for seat in side),
        )
        for held, side in zip(points, sides, strict=True)
    ]


def earnings(*, ranks: Sequence[int], points: Sequence[int]) -> list[int]:
    """In a series, every seat ranked first earns the points of all those ranked below it."""
    below = sum(held for rank, held in zip(ranks, points, strict=True) if rank > 1)
    return [below if rank == 1 else 0 for rank in ranks]


def gains(ranks: Sequence[int]) -> list[int]:
    """In a tournament's rounds, and on a group's table."""
    return [GAIN_OF_A_WIN * sum(other > rank for other in ranks) // (len(ranks) - 1) for rank in ranks]
