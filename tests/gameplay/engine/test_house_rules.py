import pytest

from tests.gameplay.engine.positions import FILLER, holds, played


def test_draw_twos_stack_until_a_seat_has_none():
    hands = ["red-draw2 red-1 red-2", "green-draw2 wild-draw4 red-3", FILLER[1]]
    steps = "1 0 play red-draw2", "2 1 play wild-draw4 red", "3 1 challenge", "4 1 play green-draw2"
    holds(played(hands, *steps, rules="stacking"), refused=[1, 2], counts=[2, 2, 7], turn=0)


def test_only_the_first_wild_draw_four_of_a_chain_can_be_challenged():
    steps = "1 0 play wild-draw4 red", "2 1 play wild-draw4 blue", "3 2 challenge"
    holds(played(["wild-draw4 red-1 red-2"] * 3, *steps, rules="stacking"), refused=[2], pending=8, turn=2)


def test_a_last_card_passes_the_whole_stack_on():
    hands = ["red-draw2 red-1 red-2", "green-draw2", "blue-draw2"]
    verdict = played(hands, "1 0 play red-draw2", "2 1 play green-draw2", rules="stacking")
    holds(verdict, over=True, counts=[2, 0, 5])


def test_a_seven_needs_another_seat():
    steps = "1 0 play red-7", "2 0 play red-7 0", "3 0 play red-7 3", "4 0 play red-7 2", "5 1 catch 2"
    holds(
        played(["red-7 red-1", *FILLER], *steps, rules="seven_zero"), refused=[0, 1, 2, 4], counts=[3, 3, 1]
    )


def test_with_two_seats_a_seven_may_leave_its_target_out():
    holds(played(["red-7 red-1", FILLER[0]], "1 0 play red-7", rules="seven_zero"), counts=[3, 1])


@pytest.mark.parametrize(
    ("steps", "counts"),
    [
        (["1 0 play red-1", "2 1 play red-0"], [5, 2, 3]),
        (["1 0 play red-reverse", "2 2 play red-0"], [4, 4, 2]),
    ],
)
def test_a_zero_passes_hands_in_the_direction_of_play(steps, counts):
    hands = ["red-1 red-reverse red-2", "red-0 red-3 red-4 red-6", "red-0 blue-1 blue-2 blue-3 blue-4"]
    holds(played(hands, *steps, rules="seven_zero"), counts=counts)


def test_forced_play_lays_a_drawn_card_and_calls():
    verdict = played(["blue-9", *FILLER], "1 0 draw", "2 1 catch 0", draw="red-1", rules="forced_play")
    holds(verdict, refused=[1], top="red-1")


def test_the_owner_of_a_forced_wild_chooses_and_must_call():
    steps = "1 0 draw", "2 0 keep", "3 0 play wild green", "4 1 catch 0"
    holds(
        played(["blue-9", *FILLER], *steps, draw="wild red-1 red-2", rules="forced_play"),
        refused=[1],
        counts=[3, 3, 3],
    )


@pytest.mark.parametrize(
    ("hand", "color"), [("blue-9 green-1", "green"), ("blue-9 blue-1 red-1", "blue"), ("wild", "red")]
)
def test_a_forced_time_out_names_the_colour_most_held(hand, color):
    holds(played([hand, *FILLER], "10000 tick", draw="wild", rules="forced_play"), color=color, top="wild")


def test_a_forced_time_out_swaps_with_the_next_seat():
    verdict = played(["blue-9", *FILLER], "10000 tick", draw="red-7", rules="forced_play seven_zero")
    holds(verdict, counts=[3, 1, 3])
