"""The arithmetic of a payout. Pure, so that the referee can use it without a database."""

from collections.abc import Sequence
from dataclasses import dataclass

from economy.sides import side_of
from economy.tariffs import Price, Tariff


@dataclass(frozen=True, slots=True)
class Bonus:
    going_out: int = 0
    good_calls: int = 0
    boost: int = 0

    @property
    def total(self) -> int:
        return self.going_out + self.good_calls + self.boost


def side_points(*, points: Sequence[int], teams: bool) -> list[int]:
    """The points that each seat is judged on: its own, or its team's."""
    return [sum(points[each] for each in side_of(seat, teams=teams)) for seat in range(len(points))]


def margins(*, points: Sequence[int], ranks: Sequence[int], teams: bool, tariff: Tariff) -> list[list[int]]:
    """For each seat, what every seat ranked below it adds to its weight."""
    seats = list(zip(side_points(points=points, teams=teams), ranks, strict=True))
    return [
        [tariff.base_weight + max(0, theirs - own) for theirs, their_rank in seats if their_rank > rank]
        for own, rank in seats
    ]


def weights(*, points: Sequence[int], ranks: Sequence[int], teams: bool, tariff: Tariff) -> list[int]:
    return [sum(terms) for terms in margins(points=points, ranks=ranks, teams=teams, tariff=tariff)]


def scores(*, points: Sequence[int], ranks: Sequence[int], teams: bool, price: Price) -> list[int]:
    """Shares out the pot, by seat. `points` are each seat's own hand points, in teams too."""
    seat_weights = weights(points=points, ranks=ranks, teams=teams, tariff=price.tariff)
    pot, all_weights = price.entry * len(ranks), sum(seat_weights)
    if not all_weights:
        return [price.entry] * len(ranks)
    shares = [pot * weight // all_weights for weight in seat_weights]
    best_first = sorted(range(len(ranks)), key=ranks.__getitem__)
    for seat in best_first[: pot - sum(shares)]:
        shares[seat] += 1
    return shares


def bonus(*, score: int, went_out: bool, good_calls: int, boosted: bool, tariff: Tariff) -> Bonus:
    return Bonus(
        going_out=tariff.going_out if went_out else 0,
        good_calls=min(tariff.good_call * good_calls, tariff.most_for_good_calls),
        boost=score // 2 if boosted else 0,
    )
