"""The house rules that change what answers a penalty."""

from tests.gameplay.engine.positions import FILLER, holds, played

OPENING = "red-draw2 red-1 red-2"
DRAW_TWO = "1 0 play red-draw2"


def test_in_mixed_stacking_a_four_answers_a_two_but_not_the_other_way_round():
    hands = [OPENING, "wild-draw4 blue-1 blue-2", "blue-draw2 green-1 green-2"]
    verdict = played(hands, DRAW_TWO, "2 1 play wild-draw4 blue", rules="mixed_stacking")
    holds(verdict, counts=[2, 2, 9], turn=0, pending=0)
    holds(played(hands, DRAW_TWO, rules="stacking"), counts=[2, 5, 3])


def test_a_four_that_joins_a_chain_cannot_be_challenged():
    hands = [OPENING, "wild-draw4 red-1 red-2", "wild-draw4 green-1 green-2"]
    steps = [DRAW_TWO, "2 1 play wild-draw4 blue", "3 2 challenge"]
    holds(played(hands, *steps, rules="mixed_stacking"), refused=[2], pending=6)


def test_a_skip_deflects_to_the_next_seat_and_a_reverse_to_the_one_before():
    hands = [OPENING, "red-skip red-reverse blue-skip", FILLER[1]]
    holds(played(hands, DRAW_TWO, "2 1 play red-skip", rules="deflect"), counts=[2, 2, 5], turn=0)
    holds(played(hands, DRAW_TWO, "2 1 play red-reverse", rules="deflect"), counts=[4, 2, 3], turn=2)
    holds(played(hands, DRAW_TWO, "2 1 play blue-skip", rules="deflect"), refused=[1], pending=2)


def test_a_deflection_ends_the_chance_to_challenge_and_only_a_four_stacks_on_it():
    hands = ["wild-draw4 red-1 red-2", "blue-skip green-1 green-2", "blue-draw2 wild-draw4 green-3"]
    steps = ["1 0 play wild-draw4 blue", "2 1 play blue-skip", "3 2 challenge", "4 2 play blue-draw2"]
    verdict = played(hands, *steps, "5 2 play wild-draw4 red", rules="deflect mixed_stacking")
    holds(verdict, refused=[2, 3], counts=[10, 2, 2])


def test_a_chain_is_remembered_though_a_catch_shuffles_its_cards_away():
    hands = ["red-draw2 red-1 red-2", "red-skip yellow-1", "green-draw2 green-1 green-2"]
    steps = [DRAW_TWO, "2 1 play red-skip", "3 0 catch 1", "4 2 play green-draw2"]
    holds(played(hands, *steps, draw="", rules="deflect stacking"), top="green-draw2")


def test_a_last_card_still_deflects():
    verdict = played([OPENING, "red-reverse", FILLER[1]], DRAW_TWO, "2 1 play red-reverse", rules="deflect")
    holds(verdict, over=True, counts=[4, 0, 3])


def test_a_last_card_that_may_not_finish_answers_nothing():
    verdict = played([OPENING, "red-skip", FILLER[1]], DRAW_TWO, rules="deflect number_finish")
    holds(verdict, counts=[2, 3, 3], turn=2)


def test_a_caught_bluffer_draws_four_by_the_boxed_rule():
    steps = ["1 0 play wild-draw4 blue", "2 1 challenge"]
    holds(played(["wild-draw4 red-1 red-2", *FILLER], *steps, rules="bluff_four"), counts=[6, 3, 3], turn=1)


def test_with_no_challenges_a_four_is_paid_at_once_unless_it_can_be_answered():
    hands, four = ["wild-draw4 red-1 red-2", "wild-draw4 blue-1", FILLER[1]], "1 0 play wild-draw4 blue"
    holds(played(hands, four, rules="no_challenge"), counts=[2, 6, 3])
    holds(played(hands, four, "2 1 challenge", rules="no_challenge stacking"), refused=[1], pending=4)
