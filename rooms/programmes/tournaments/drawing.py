"""Who sits with whom in a round."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, permutations
from random import Random

from rooms.models.programmes import Table
from rooms.programmes.tournaments.formats import Position, table_sizes

Entrants = tuple[int, ...]


def draw(
    so_far: Sequence[Position], most: int, lot: Random, not_again: Iterable[Table] = ()
) -> list[list[int]]:
    """The next round's tables, leaders together. Those who are level, as all in a knockout are, go by lot.

    At tables of two, nobody meets an opponent from `not_again`, if the round can be drawn so.
    """
    playing = [each for each in so_far if each.still_in]
    by_place = sorted(lot.sample(playing, len(playing)), key=lambda each: each.place)
    in_line, sizes = tuple(each.entrant for each in by_place), table_sizes(len(playing), most)
    met: set[Entrants] = {pair for each in not_again for pair in permutations(each.entrants, 2)}
    fresh = _without_repeats(in_line, met) if most == 2 or max(sizes) == 2 else None
    return [lot.sample(table, len(table)) for table in fresh or _in_order(in_line, sizes)]


def _in_order(in_line: Entrants, sizes: list[int]) -> list[Entrants]:
    rest = iter(in_line)
    return [tuple(islice(rest, size)) for size in sizes]


def _without_repeats(in_line: Entrants, met: set[Entrants]) -> list[Entrants] | None:
    """The best who is left takes the nearest opponent that leaves a way for the rest.

    Nobody has met more than twelve, so only the last few in line can be stuck, and the search stays short.
    """

    @cache
    def seat(left: Entrants) -> list[Entrants] | None:
        if not left:
            return []
        for table in _tables_for_the_first(left):
            if met.isdisjoint(combinations(table, 2)):
                others = seat(tuple(each for each in left if each not in table))
                if others is not None:
                    return [table, *others]
        return None

    return seat(in_line)


def _tables_for_the_first(left: Entrants) -> Iterator[Entrants]:
    """An odd number needs one table of three, here or further down."""
    for opponents in (2, 1) if len(left) % 2 else (1,):
        for chosen in combinations(left[1:], opponents):
            yield (left[0], *chosen)
