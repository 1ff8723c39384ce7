import pytest

from gameplay.engine import Clocks
from gameplay.engine.clocks import LENGTHS, NEVER
from tests.gameplay.engine.positions import FILLER, holds, played

HANDS = ["red-1 red-2 wild-draw4", *FILLER]


@pytest.mark.parametrize(
    ("start", "deadline"),
    [(0, 10_000), (175_000, 185_000), (179_000, 185_000), (200_000, 205_000), (238_000, 240_000)],
)
def test_a_decision_has_ten_seconds_and_five_in_the_last_minute(start, deadline):
    assert Clocks().deadline(start) == deadline
    assert Clocks.of(turn_seconds=30, match_minutes=12).deadline(start * 3) == deadline * 3


@pytest.mark.parametrize(("at", "refused"), [(-2000, []), (9999, []), (10_000, [0])])
def test_a_time_out_comes_before_a_command_at_its_deadline(at, refused):
    holds(played(HANDS, f"{at} 0 play red-1"), refused=refused, deadline=max(at, 0) + 10_000)


def test_late_time_outs_each_happen_at_their_own_deadline_and_keep_the_card():
    holds(played(HANDS, "25000 tick", draw="red-8 red-9"), counts=[4, 4, 3], turn=2, deadline=30_000)


@pytest.mark.parametrize(
    ("start", "at", "deadline"), [(0, 1000, 10_000), (0, 9000, 12_000), (236_000, 239_000, 240_000)]
)
def test_a_drawn_card_leaves_three_seconds(start, at, deadline):
    holds(played(HANDS, f"{at} 0 draw", draw="red-8", start=start), turn=0, deadline=deadline)


def test_a_penalty_times_out_as_accepted():
    holds(played(HANDS, "0 0 play wild-draw4 red", "10000 tick"), counts=[2, 7, 3], turn=2)


def test_the_end_is_no_time_out_but_a_penalty_is_still_drawn():
    holds(played(HANDS, "240000 0 draw", start=235_000), refused=[0], over=True, counts=[3, 3, 3])
    holds(played(HANDS, "239000 0 play wild-draw4 red", "240000 tick", start=238_000), counts=[2, 7, 3])


def test_ranks_go_by_points_then_cards_and_are_then_shared():
    hands = ["red-1", "blue-2 blue-2", "green-4", "yellow-4", "wild"]
    holds(played(hands, "240000 tick", start=239_000), ranks=[1, 4, 2, 2, 5])


def test_the_score_shares_the_pot_by_points():
    hands = ["red-1", "blue-1 blue-9", "green-skip green-1 green-9", "wild red-skip red-4 red-6"]
    holds(played(hands, "1 0 play red-1"), points=[0, 10, 30, 80], scores=[35, 24, 13, 0])


def test_a_team_wins_when_either_partner_goes_out():
    hands = ["red-1", "blue-0", "wild wild", "green-0"]
    holds(played(hands, "1 0 play red-1", rules="teams"), ranks=[1, 2, 1, 2], scores=[36, 0, 36, 0])


def test_level_teams_draw():
    verdict = played(["red-1", "blue-2", "red-3", "green-2"], "240000 tick", start=239_000, rules="teams")
    holds(verdict, ranks=[1, 1, 1, 1], scores=[18] * 4)


def test_partners_cannot_catch_each_other():
    steps = "1 0 play red-1", "2 2 catch 0", "3 3 catch 0"
    holds(played(["red-1 red-2", *FILLER, "blue-1"], *steps, rules="teams"), refused=[1])


@pytest.mark.parametrize("factor", [1, 2, 3])
def test_clocks_set_apart_equal_the_factor_that_fits_them(factor):
    stretched = Clocks(**{name: getattr(Clocks(), name) * factor for name in LENGTHS})
    assert Clocks.of(turn_seconds=10 * factor, match_minutes=4 * factor) == stretched


@pytest.mark.parametrize(
    ("turn", "match", "start", "deadline"),
    [
        (60, 4, 100_000, 160_000),
        (60, 4, 185_000, 215_000),
        (10, 12, 545_000, 550_000),
        (0, 4, 200_000, 240_000),
        (30, 0, 10**10, 10**10 + 30_000),
        (0, 0, 5, NEVER),
    ],
)
def test_a_turn_halves_only_in_the_last_quarter_of_a_match_with_a_limit(turn, match, start, deadline):
    assert Clocks.of(turn_seconds=turn, match_minutes=match).deadline(start) == deadline


def test_an_untimed_seat_has_until_the_end_of_the_match():
    clocks = Clocks(untimed=(1,))
    assert [clocks.deadline(0, seat) for seat in (0, 1)] == [10_000, 240_000]
