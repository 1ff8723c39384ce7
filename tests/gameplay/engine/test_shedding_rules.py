"""The house rules that change who may play, what leaves a hand, and when a draw stops."""

import pytest

from gameplay import engine
from gameplay.engine import Clocks, Command, Game, Rules
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.rules import cards_in_play
from gameplay.engine.turn import MOST_TURNS, MOST_TURNS_IN_VAIN
from tests.gameplay.engine.positions import FILLER, holds, played

ENDLESS = Clocks.of(turn_seconds=0, match_minutes=0)


def position(*hands, top="red-5", clocks=Clocks(), draw="", **rules):  # noqa: B008
    held = [hand.split() for hand in hands]
    game = Game(Rules(**rules), clocks, bytes(32), held, draw.split(), [top], top.split("-")[0], turn=0)
    return engine.restart_decision(game).game


@pytest.mark.parametrize(("call", "left"), [("uno", 1), ("", 3)])
def test_a_play_that_leaves_one_card_may_carry_the_call(call, left):
    hands = ["red-all red-1 red-2 blue-9", *FILLER]
    verdict = played(hands, f"1 0 play red-all {call}", "2 1 catch 0", rules="discard_all")
    assert verdict["counts"][0] == left


def test_a_call_that_does_not_count_is_left_out_of_the_command():
    game = position("red-1 red-2 red-3", "blue-1")
    assert engine.checked(game, 0, Command("play", "red-1", uno=True), 0) == Command("play", "red-1")


def test_a_jump_takes_the_turn_and_the_call_of_the_seat_that_it_interrupts():
    game = position("red-1 red-2", "blue-1", "red-5 green-1 green-2", jump_in=True)
    assert engine.legal_moves(game, 2, 0) == (Command("play", "red-5"),)
    called = engine.apply(game, 0, Command("uno"), 1).game
    after, events = engine.apply(called, 2, Command("play", "red-5"), 2)
    assert events[0] == {"kind": "jumped", "seat": 2, "target": 0}
    assert (after.turn, after.called, after.deadline) == (0, False, 10_002)


def test_only_the_twin_jumps_and_it_goes_alone():
    hands = [*FILLER, "red-5 blue-5 red-6"]
    steps = ["1 2 play blue-5", "2 2 play red-6", "3 2 play red-5 blue-5", "4 2 play red-5"]
    holds(played(hands, *steps, rules="jump_in same_number"), refused=[0, 1, 2], counts=[3, 3, 2])
    holds(played(hands, "1 2 play red-5"), refused=[0])


def test_a_jump_has_its_full_effect():
    hands = [*FILLER, "red-7 blue-1"]
    holds(played(hands, "1 2 play red-7 0", top="red-7", rules="jump_in seven_zero"), counts=[1, 3, 3])
    hands = [*FILLER, "red-all red-1 blue-1 blue-2"]
    holds(played(hands, "1 2 play red-all", top="red-all", rules="jump_in discard_all"), counts=[3, 3, 2])


def test_a_symbol_may_not_jump_out_when_a_number_must_finish():
    verdict = played(
        [*FILLER, "red-skip"], "1 2 play red-skip", top="red-skip", rules="jump_in number_finish"
    )
    holds(verdict, refused=[0])


def test_a_run_of_draws_is_one_event_and_goes_on_through_a_reshuffle():
    game = position("green-1", "green-2", draw="blue-1 blue-2", draw_to_match=True)
    game.discards[:0] = ["red-9"]
    after, events = engine.apply(game, 0, Command("draw"), 1)
    assert [(each["kind"], each["count"]) for each in events[:2]] == [("reshuffled", 1), ("drew", 3)]
    assert (after.drawn, after.hands[0]) == ("red-9", ["green-1", "blue-1", "blue-2", "red-9"])


def test_a_run_passes_over_a_card_that_may_not_finish():
    rules = "draw_to_match discard_all number_finish forced_play"
    verdict = played(["red-skip", *FILLER], "1 0 draw", draw="red-all red-3", rules=rules)
    holds(verdict, top="red-3", counts=[2, 3, 3])


def test_equal_numbers_lie_after_their_lead_in_deck_order_under_the_one_named():
    game = position("blue-3 green-3 red-3 yellow-3 red-3 wild", "green-1", same_number=True)
    lasts = [move.last for move in engine.legal_moves(game, 0, 0) if move.card == "red-3"]
    assert lasts == [None, "red-3", "yellow-3", "green-3", "blue-3"]
    after, events = engine.apply(game, 0, Command("play", "red-3", last="yellow-3"), 1)
    assert after.discards[1:] == ["red-3", "red-3", "green-3", "blue-3", "yellow-3"]
    assert (after.color, events[0]["along"]) == ("yellow", after.discards[1:-1])


@pytest.mark.parametrize("last", ["red-3", "blue-4", "yellow-3"])
def test_a_last_that_is_no_other_card_of_that_number_is_refused(last):
    holds(
        played(["red-3 blue-3 blue-4", *FILLER], f"1 0 play red-3 {last}", rules="same_number"), refused=[0]
    )


def test_sevens_together_swap_once_and_name_nobody_when_they_go_out():
    rules = "same_number seven_zero"
    holds(played(["red-7 blue-7 blue-1", *FILLER], "1 0 play red-7 2 blue-7", rules=rules), counts=[3, 3, 1])
    holds(played(["red-7 blue-7", *FILLER], "1 0 play red-7 blue-7", rules=rules), over=True)


def test_discard_all_adds_eight_cards_after_the_usual_ones():
    deck = cards_in_play(Rules(discard_all=True))
    assert (deck[:108], CLASSIC.points(deck[108:])) == (cards_in_play(Rules()), 240)
    assert deck[108::2] == deck[109::2] == ("red-all", "yellow-all", "green-all", "blue-all")


def test_the_cards_under_a_discard_all_do_nothing():
    game = position(
        "red-skip red-all blue-1 red-draw2 red-0 wild", "green-1", discard_all=True, seven_zero=True
    )
    after = engine.apply(game, 0, Command("play", "red-all"), 1).game
    assert after.discards[1:] == ["red-0", "red-skip", "red-draw2", "red-all"]
    assert (after.turn, after.hands) == (1, [["blue-1", "wild"], ["green-1"]])


def test_forced_play_cannot_pass_two_reverses_round_for_ever():
    game = position("blue-1", "blue-2", "blue-3", top="red-reverse", clocks=ENDLESS, forced_play=True)
    game.discards.append("red-reverse")
    turns = 0
    while not game.over:
        game, turns = engine.apply(game, game.turn, Command("draw"), 0).game, turns + 1
    # The count starts with the first turn that this staged game sees.
    assert turns == MOST_TURNS_IN_VAIN + 1


@pytest.mark.parametrize(("clocks", "over"), [(ENDLESS, True), (Clocks(), False)])
def test_only_a_match_with_no_limit_ends_at_its_two_thousandth_turn(clocks, over):
    game = engine.deal(seed=bytes(32), seats=2, rules=Rules(), clocks=clocks).game
    game.turns = game.turns and game.turns._replace(total=MOST_TURNS - 1)
    game.draw_pile = []
    game.discards = game.discards[-1:]
    assert engine.apply(game, game.turn, Command("draw"), 0).game.over == over


def test_first_places_earn_the_points_below_them():
    assert engine.earnings(ranks=[1, 3, 1, 4], points=[4, 9, 4, 50]) == [59, 0, 59, 0]
    assert engine.earnings(ranks=[1, 1], points=[4, 4]) == [0, 0]
