"""A tournament's rules, written again without the site's code, which could have them wrong.

The drill drops nobody.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from bench.drill.series_checks import totals
from bench.drill.witness import Contest, Json

GAIN_OF_A_WIN = 12


class Hand(NamedTuple):
    match_id: int
    match: Json  # as stored
    round: int
    is_final: bool

    @property
    def names(self) -> list[str]:
        return [seat["name"] for seat in self.match["seats"]]

    @property
    def counts(self) -> bool:
        return bool(self.match["status"] == "over")


def table_sizes(players: int, most: int) -> list[int]:
    """The smallest first."""
    for tables in range(1, players):
        sizes = sorted(len(range(first, players, tables)) for first in range(tables))
        if sizes[-1] <= most or players < 2 * (tables + 1):
            return sizes
    return []


def has_met(table: Collection[str], hands: Sequence[Hand]) -> bool:
    return any(len(set(table) & set(hand.names)) > 1 for hand in hands)


def can_avoid_repeats(names: Sequence[str], sizes: Sequence[int], hands: Sequence[Hand]) -> bool:
    return not sizes or any(
        can_avoid_repeats([name for name in names if name not in table], sizes[1:], hands)
        for table in combinations(names, sizes[0])
        if not has_met(table, hands)
    )


def knocked_out(hand: Hand) -> set[str]:
    """Those with half the table ahead of them, or in a final, anyone."""
    if not hand.counts:
        return set()
    seats = hand.match["seats"]
    too_many = 1 if hand.is_final else len(seats) / 2
    return {own["name"] for own in seats if sum(each["rank"] < own["rank"] for each in seats) >= too_many}


def must_play_again(contest: Contest, hand: Hand) -> bool:
    lost_nobody = contest.format == "knockout" and not hand.is_final and not knocked_out(hand)
    return not hand.counts or lost_nobody


def gained(hands: Sequence[Hand]) -> Counter[str]:
    gains = Counter[str]()
    for seats in (hand.match["seats"] for hand in hands if hand.counts):
        for own in seats:
            beaten = sum(each["rank"] > own["rank"] for each in seats)
            gains[own["name"]] += GAIN_OF_A_WIN * beaten // (len(seats) - 1)
    return gains


def earned(hands: Sequence[Hand]) -> Counter[str]:
    return totals([hand.match for hand in hands if hand.counts])


def places(contest: Contest, contestants: Sequence[str], hands: Sequence[Hand]) -> dict[str, int]:
    merits: dict[str, tuple[float, ...]]
    if contest.format == "knockout":
        out_in = {name: hand.round for hand in hands for name in knocked_out(hand)}
        merits = {name: (out_in.get(name, inf),) for name in contestants}
    else:
        gains, earnings = gained(hands), earned(hands)
        merits = {name: (gains[name], earnings[name]) for name in contestants}
    return {name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()}
