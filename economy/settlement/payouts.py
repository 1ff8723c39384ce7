"""The arithmetic of a payout. Pure, so that the referee can use it without a database."""

from collections.abc import Sequence
from dataclasses import dataclass

ENTRY = 18
BASE_WEIGHT = 20
GOING_OUT_BONUS = 6
GOOD_CALL_BONUS = 2
MOST_FOR_GOOD_CALLS = 6


@dataclass(frozen=True, slots=True)
class Bonus:
    going_out: int = 0
    good_calls: int = 0
    boost: int = 0

    @property
    def total(self) -> int:
        return self.going_out + self.good_calls + self.boost


def side_of(seat: int, *, teams: bool) -> int:
    return seat % 2 if teams else seat


def side_points(*, points: Sequence[int], teams: bool) -> list[int]:
    """The points that each seat is judged on: its own, or its team's."""
    return [sum(points[seat % 2 :: 2]) for seat in range(len(points))] if teams else list(points)


def margins(*, points: Sequence[int], ranks: Sequence[int], teams: bool) -> list[list[int]]:
    """For each seat, what every seat ranked below it adds to its weight."""
    seats = list(zip(side_points(points=points, teams=teams), ranks, strict=True))
    return [
        [BASE_WEIGHT + max(0, theirs - own) for theirs, their_rank in seats if their_rank > rank]
        for own, rank in seats
    ]


def weights(*, points: Sequence[int], ranks: Sequence[int], teams: bool) -> list[int]:
    return [sum(terms) for terms in margins(points=points, ranks=ranks, teams=teams)]


def scores(*, points: Sequence[int], ranks: Sequence[int], teams: bool) -> list[int]:
    """Shares out the pot, by seat. `points` are each seat's own hand points, in teams too."""
    seat_weights = weights(points=points, ranks=ranks, teams=teams)
    pot, all_weights = ENTRY * len(ranks), sum(seat_weights)
    if not all_weights:
        return [ENTRY] * len(ranks)
    shares = [pot * weight // all_weights for weight in seat_weights]
    best_first = sorted(range(len(ranks)), key=ranks.__getitem__)
    for seat in best_first[: pot - sum(shares)]:
        shares[seat] += 1
    return shares


def bonus(*, score: int, went_out: bool, good_calls: int, boosted: bool) -> Bonus:
    return Bonus(
        going_out=GOING_OUT_BONUS if went_out else 0,
        good_calls=min(GOOD_CALL_BONUS * good_calls, MOST_FOR_GOOD_CALLS),
        boost=score // 2 if boosted else 0,
    )
