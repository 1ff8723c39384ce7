"""The two formats as plain arithmetic: who sits where, who goes on, and who stands where."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import NamedTuple

from gameplay import engine

KNOCKOUT, ROUNDS = "knockout", "rounds"
FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 64
GAIN_OF_A_WIN = 12


class TableOutcome(NamedTuple):
    """One hand at one table. Entrants are ids, in seat order."""

    round: int
    entrants: Sequence[int]
    ranks: Sequence[int] = ()  # none while it is played, or if it does not count
    points: Sequence[int] = ()
    is_final: bool = False


class Position(NamedTuple):
    entrant: int
    place: int
    gained: int
    earned: int
    reached: int  # the last round in which they were dealt
    still_in: bool


def table_sizes(players: int, most: int) -> list[int]:
    """The fewest tables that fit, but a table of three rather than a seat alone."""
    tables = min(ceil(players / most), players // 2)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def better_half(seats: int) -> int:
    return ceil(seats / 2)


def going_on(ranks: Sequence[int]) -> list[bool]:
    last = sorted(ranks)[better_half(len(ranks)) - 1]
    return [rank <= last for rank in ranks]


def gains(ranks: Sequence[int]) -> list[int]:
    return [GAIN_OF_A_WIN * sum(other > rank for other in ranks) // (len(ranks) - 1) for rank in ranks]


def settles_nothing(format: str, outcome: TableOutcome) -> bool:
    """Whether the table must play again: it was void, or a knockout's table lost nobody."""
    return not outcome.ranks or (format == KNOCKOUT and not outcome.is_final and all(going_on(outcome.ranks)))


def standings(
    format: str, entrants: Sequence[int], outcomes: Iterable[TableOutcome], dropped: Container[int] = ()
) -> list[Position]:
    """The best first. Whoever is dropped keeps what they have, and goes no further."""
    gained: Counter[int] = Counter()
    earned: Counter[int] = Counter()
    reached: dict[int, int] = {}
    out = {each for each in entrants if each in dropped}
    for outcome in outcomes:
        reached |= dict.fromkeys(outcome.entrants, outcome.round)
        if outcome.ranks:
            earnings = engine.earnings(ranks=outcome.ranks, points=outcome.points)
            gained.update(dict(zip(outcome.entrants, gains(outcome.ranks), strict=True)))
            earned.update(dict(zip(outcome.entrants, earnings, strict=True)))
            out |= _knocked_out(outcome, dropped) if format == KNOCKOUT else set()

    def merit(entrant: int) -> tuple[int, int]:
        if format == ROUNDS:
            return gained[entrant], earned[entrant]
        return (0, reached.get(entrant, 0)) if entrant in out else (1, 0)

    in_order = sorted(entrants, key=merit, reverse=True)
    merits = [merit(each) for each in in_order]
    return [
        Position(
            each,
            merits.index(merit(each)) + 1,
            gained[each],
            earned[each],
            reached.get(each, 0),
            each not in out,
        )
        for each in in_order
    ]


def draw(so_far: Sequence[Position], most: int, lot: Random) -> list[list[int]]:
    """The next round's tables, leaders together. Those who are level, as all in a knockout are, go by lot."""
    playing = [each for each in so_far if each.still_in]
    in_line = iter(sorted(lot.sample(playing, len(playing)), key=lambda each: each.place))
    tables = [[each.entrant for each in islice(in_line, size)] for size in table_sizes(len(playing), most)]
    return [lot.sample(table, len(table)) for table in tables]


def _knocked_out(outcome: TableOutcome, dropped: Container[int]) -> set[int]:
    seats = list(zip(outcome.entrants, outcome.ranks, strict=True))
    if outcome.is_final:
        best = min((rank for entrant, rank in seats if entrant not in dropped), default=1)
        return {entrant for entrant, rank in seats if rank > best}
    return {entrant for entrant, on in zip(outcome.entrants, going_on(outcome.ranks), strict=True) if not on}
