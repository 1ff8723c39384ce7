import pytest

from bench.series_length import TARGETS, median_lengths
from gameplay.arena.series_length import about_how_many_hands
from gameplay.engine.state import MAX_SEATS, MIN_SEATS


@pytest.mark.parametrize(("seats", "hands"), [(2, 100), (6, 30)])
def test_a_small_simulation_agrees_with_the_table(seats, hands):
    listed = {target: about_how_many_hands(seats=seats, target=target) for target in TARGETS}
    assert median_lengths(seats=seats, hands=hands, series=101) == pytest.approx(listed, rel=0.2, abs=1)


@pytest.mark.parametrize("target", TARGETS)
def test_a_larger_table_never_takes_more_hands(target):
    lengths = [about_how_many_hands(seats=seats, target=target) for seats in range(MIN_SEATS, MAX_SEATS + 1)]
    assert lengths == sorted(lengths, reverse=True)
