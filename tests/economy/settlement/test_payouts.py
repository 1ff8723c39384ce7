import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy import tariffs
from economy.settlement import payouts


def ranks_of(points):
    return [1 + sum(other < own for other in points) for own in points]


def test_the_worked_example():
    outcome = {"points": [0, 10, 30, 80], "ranks": [1, 2, 3, 4], "teams": False}
    assert payouts.weights(**outcome, tariff=tariffs.current()) == [180, 130, 70, 0]
    assert payouts.scores(**outcome, price=tariffs.current_price()) == [35, 24, 13, 0]


@pytest.mark.parametrize(
    ("points", "ranks", "scores"),
    [
        ([80, 30, 10, 0], [4, 3, 2, 1], [0, 13, 24, 35]),
        ([7, 7, 7], [1, 1, 1], [18, 18, 18]),
        ([3, 0], [2, 1], [0, 36]),
        # Level on points, parted by the number of cards.
        ([5, 5, 5], [1, 2, 3], [36, 18, 0]),
        # Two coins are left over: the winner's, then the first seat of the shared rank.
        ([10, 0, 10, 21], [2, 1, 2, 4], [14, 45, 13, 0]),
    ],
)
def test_scores_follow_points_and_ranks(points, ranks, scores):
    assert payouts.scores(points=points, ranks=ranks, teams=False, price=tariffs.current_price()) == scores


def test_a_team_that_goes_out_takes_the_pot_even_with_more_points():
    outcome = {"points": [5, 0, 5, 200], "ranks": [2, 1, 2, 1], "teams": True}
    assert payouts.weights(**outcome, tariff=tariffs.current()) == [0, 40, 0, 40]
    assert payouts.scores(**outcome, price=tariffs.current_price()) == [0, 36, 0, 36]


def test_teams_are_weighed_by_their_totals():
    assert payouts.weights(
        points=[0, 30, 10, 5], ranks=[1, 2, 1, 2], teams=True, tariff=tariffs.current()
    ) == [90, 0, 90, 0]


@given(st.lists(st.integers(0, 600), min_size=2, max_size=10))
def test_the_whole_pot_is_shared_and_a_better_rank_never_gets_less(points):
    ranks = ranks_of(points)
    scores = payouts.scores(points=points, ranks=ranks, teams=False, price=tariffs.current_price())
    assert sum(scores) == 18 * len(points)
    in_rank_order = [scores[seat] for seat in sorted(range(len(points)), key=ranks.__getitem__)]
    assert in_rank_order == sorted(scores, reverse=True)


@pytest.mark.parametrize(("calls", "gold"), [(0, 0), (1, 2), (3, 6), (4, 6)])
def test_good_calls_pay_two_each_up_to_six(calls, gold):
    assert (
        payouts.bonus(
            score=35, went_out=False, good_calls=calls, boosted=False, tariff=tariffs.current()
        ).total
        == gold
    )


def test_a_boost_is_half_the_score_rounded_down():
    assert payouts.bonus(
        score=35, went_out=True, good_calls=1, boosted=True, tariff=tariffs.current()
    ) == payouts.Bonus(6, 2, 17)
