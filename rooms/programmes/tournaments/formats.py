"""The two formats as plain arithmetic: how large the tables are, who goes on, and who stands where."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from gameplay import engine
from rooms.models.programmes import Format, Table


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


def with_the_dropped_last(ranks: Sequence[int], dropped: Sequence[bool]) -> list[int]:
    """Both are in seat order. The dropped share the last rank, so none of them gains from another."""
    stayed = [rank for rank, is_dropped in zip(ranks, dropped, strict=True) if not is_dropped]
    return [
        1 + sum(is_dropped or other < rank for other in stayed)
        for rank, is_dropped in zip(ranks, dropped, strict=True)
    ]


def settles_nothing(format: str, table: Table, dropped: Container[int] = ()) -> bool:
    """Whether it must play again: it was void, or a knockout's table lost nobody."""
    if not table.ranks:
        return True
    lost_nobody = all(going_on(table.ranks)) and not any(each in dropped for each in table.entrants)
    return format == Format.KNOCKOUT and not table.is_final and lost_nobody


def standings(
    format: str, entrants: Sequence[int], tables: Iterable[Table], dropped: Container[int] = ()
) -> list[Position]:
    """The best first. Whoever is dropped keeps what they had gained, but is placed below all the rest."""
    gained: Counter[int] = Counter()
    earned: Counter[int] = Counter()
    reached: dict[int, int] = {}
    out = {each for each in entrants if each in dropped}
    for table in tables:
        reached |= dict.fromkeys(table.entrants, table.round)
        if table.ranks:
            earnings = engine.earnings(ranks=table.ranks, points=table.points)
            gained.update(dict(zip(table.entrants, engine.gains(table.ranks), strict=True)))
            earned.update(dict(zip(table.entrants, earnings, strict=True)))
            out |= _knocked_out(table) if format == Format.KNOCKOUT else set()

    def merit(entrant: int) -> tuple[bool, int, int]:
        stayed = entrant not in dropped
        if format == Format.ROUNDS:
            return stayed, gained[entrant], earned[entrant]
        return (stayed, 0, reached.get(entrant, 0)) if entrant in out else (stayed, 1, 0)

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


def _knocked_out(table: Table) -> set[int]:
    on = [rank == 1 for rank in table.ranks] if table.is_final else going_on(table.ranks)
    return {entrant for entrant, goes_on in zip(table.entrants, on, strict=True) if not goes_on}
