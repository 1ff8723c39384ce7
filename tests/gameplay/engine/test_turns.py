from collections import Counter

import pytest

from gameplay import engine
from gameplay.engine import Clocks, Command, Game, Rules
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.rules import cards_in_play
from gameplay.engine.turn import Turn
from tests.gameplay.engine.positions import FILLER, holds, played


def test_the_deck_has_108_cards_worth_1240_points():
    cards = cards_in_play(Rules())
    copies = Counter(cards)
    assert (len(cards), CLASSIC.points(cards)) == (108, 1240)
    assert [copies[name] for name in ("red-0", "red-9", "blue-skip", "wild", "wild-draw4")] == [1, 2, 2, 4, 4]


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_a_deal_gives_seven_each_and_turns_cards_up_until_a_number(seats):
    games = [
        engine.deal(seed=bytes([n]) * 32, seats=seats, rules=engine.Rules(), clocks=engine.Clocks()).game
        for n in range(100)
    ]
    for game in games:
        assert [len(hand) for hand in game.hands] == [7] * seats
        assert [card.partition("-")[2].isdigit() for card in game.discards] == [False] * len(
            game.discards[1:]
        ) + [True]
    assert {game.turn for game in games} == set(range(seats))


@pytest.mark.parametrize(
    ("card", "refused"), [("red-1", []), ("blue-5", []), ("blue-6", [0]), ("blue-skip", [0])]
)
def test_a_card_must_match_colour_or_face(card, refused):
    holds(played([f"{card} red-8 red-9", *FILLER], f"1 0 play {card}"), refused=refused)


@pytest.mark.parametrize(
    ("card", "others", "expected"),
    [
        ("red-skip", 2, {"turn": 2}),
        ("red-reverse", 2, {"turn": 2, "direction": -1}),
        ("red-reverse", 1, {"turn": 0, "direction": -1}),
        ("red-draw2", 2, {"turn": 2, "counts": [2, 5, 3], "pending": 0}),
        ("red-draw2", 1, {"turn": 0, "counts": [2, 5]}),
    ],
)
def test_action_cards_act_at_once(card, others, expected):
    holds(played([f"{card} red-8 red-9", *FILLER[:others]], f"1 0 play {card}"), **expected)


def test_a_wild_needs_a_real_colour_unless_it_is_the_last_card():
    steps = "1 0 play wild", "2 0 play wild purple", "3 0 play wild green"
    holds(played(["wild red-8 red-9", *FILLER], *steps), refused=[0, 1], color="green")
    holds(played(["wild", *FILLER], "1 0 play wild"), over=True)


def test_a_colour_on_an_ordinary_card_is_ignored():
    holds(played(["red-1 red-8 red-9", *FILLER], "1 0 play red-1 blue 2"), color="red", counts=[2, 3, 3])


def test_after_drawing_only_that_card_may_be_played_and_there_is_no_second_draw():
    steps = "1 0 draw", "2 0 play red-8", "3 0 draw", "4 0 play red-2"
    holds(played(["red-8 red-9", *FILLER], *steps, draw="red-2 red-3"), refused=[1, 2], top="red-2")


def test_a_short_pile_is_refilled_and_then_gives_what_there_is():
    verdict = played(
        ["wild-draw4 blue-8 blue-9", *FILLER], "1 0 play wild-draw4 red", "2 1 accept", draw="blue-1"
    )
    holds(verdict, counts=[2, 5, 3], turn=2)
    assert verdict["hands"][1][3:] == ["blue-1", "red-5"]


@pytest.mark.parametrize(
    ("rest", "answer", "expected"),
    [
        ("red-1 blue-9", "accept", {"counts": [2, 7, 3], "turn": 2}),
        ("red-1 blue-9", "challenge", {"counts": [4, 3, 3], "turn": 1, "deadline": 14000}),
        ("blue-5 wild", "challenge", {"counts": [2, 9, 3], "turn": 2}),
    ],
)
def test_a_wild_draw_four_is_judged_on_the_old_colour(rest, answer, expected):
    verdict = played([f"wild-draw4 {rest}", *FILLER], "1 0 play wild-draw4 blue", f"4000 1 {answer}")
    holds(verdict, color="blue", pending=0, **expected)


def test_a_bluff_is_judged_on_the_hand_as_it_was_played():
    steps = "1 0 play wild-draw4 blue", "2 2 catch 0", "3 1 challenge"
    holds(played(["wild-draw4 blue-9", *FILLER], *steps, draw="red-1 red-2 " * 4), counts=[3, 9, 3])


@pytest.mark.parametrize(
    ("steps", "refused"),
    [
        (["1 0 uno", "2 0 uno", "3 0 play red-1", "4 2 catch 0"], [3]),
        (["1 0 play red-1", "2 0 uno", "3 2 catch 0", "4 0 uno"], [2, 3]),
        (["1 0 play red-1", "2 2 catch 0", "3 1 catch 0", "4 0 uno"], [2, 3]),
        (["1 0 play red-1", "2 0 catch 0", "3 1 catch 9"], [1, 2]),
        (["1 0 play red-1", "2 1 play yellow-1", "3000 2 catch 0"], []),
        (["1 0 play red-1", "2 1 play yellow-1", "3001 2 catch 0"], [2]),
        (["1 0 play red-1", "10000 2 catch 0"], []),
        (["1 0 play red-1", "10001 2 catch 0"], [1]),
    ],
)
def test_calls_and_catches(steps, refused):
    holds(played(["red-1 red-2", *FILLER], *steps), refused=refused)


def test_a_call_lapses_with_a_draw():
    steps = "1 0 uno", "2 0 draw", "3 0 play red-skip", "4 0 play red-1", "5 1 catch 0"
    holds(played(["red-1 red-2", FILLER[0]], *steps, draw="red-skip blue-1 blue-2"), counts=[3, 3])


def test_two_seats_can_be_exposed_together():
    steps = "1 0 play red-1", "2 1 play red-3", "3 2 catch 1", "4 2 catch 0"
    holds(played(["red-1 red-2", "red-3 red-4", FILLER[1]], *steps), counts=[3, 3, 3], turn=2, deadline=10002)


def test_a_command_is_carried_out_for_the_seat_that_gave_it_and_play_goes_on_from_there():
    hands = [["red-1", "red-2"], ["blue-1"], ["red-5", "blue-2"], ["green-3"]]
    game = Game(Rules(), Clocks(), bytes(32), hands, [], ["red-5"], "red", turn=0, called=True)
    turn = Turn(game, 100)

    turn.obey(2, Command("play", "red-5"))

    assert (turn.game.hands[0], turn.game.hands[2], turn.game.turn) == (["red-1", "red-2"], ["blue-2"], 3)
    # The call was the interrupted seat's, and covers nobody else.
    assert [(event["kind"], event["seat"]) for event in turn.events[1:3]] == [("played", 2), ("exposed", 2)]
