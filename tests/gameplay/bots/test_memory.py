from collections import Counter
from random import Random

import pytest

from gameplay import engine
from gameplay.arena.match import PLAYERS, play
from gameplay.bots.cardsets import COPIES, OF_COLOR
from gameplay.bots.outlook import Outlook
from gameplay.engine import Rules
from tests.gameplay.bots.tables import Table, any_cards, memory_of, positions


def outlook_of(game, events):
    view = engine.view_for(game, game.turn, game.now)
    return Outlook(view, memory_of(view, events))


def chance_of_red(table):
    return outlook_of(table.game, table.events).holds(1, OF_COLOR["red"])


@pytest.fixture
def rival_on_turn():
    return Table(f"red-1 red-2 red-draw2 {any_cards(4)}", f"red-3 {any_cards(6)}", draw="blue-9").do(
        "play", "red-1"
    )


def test_a_seat_that_draws_is_taken_to_lack_the_colour(rival_on_turn):
    assert chance_of_red(rival_on_turn.do("draw")) == 0


def test_a_time_out_says_nothing_about_the_hand(rival_on_turn):
    rival_on_turn.game, events = engine.expire(rival_on_turn.game)
    rival_on_turn.events += events
    assert chance_of_red(rival_on_turn) > 0.8


def test_penalty_cards_may_be_of_the_missing_colour(rival_on_turn):
    assert 0.3 < chance_of_red(rival_on_turn.do("draw").do("play", "red-draw2")) < 0.5


def test_a_seat_that_drew_by_choice_is_no_longer_believed(rival_on_turn):
    assert chance_of_red(rival_on_turn.do("draw").do("play", "red-2").do("play", "red-3")) > 0.7


def test_events_of_unknown_kinds_are_ignored(rival_on_turn):
    rival_on_turn.do("draw").events += [
        {"kind": "autopilot", "seat": 1},
        {"kind": "resumed"},
        {"kind": "new"},
    ]
    assert chance_of_red(rival_on_turn) == 0


@pytest.mark.parametrize("rules", [Rules(), Rules(True, True, True), Rules(seven_zero=True)], ids=str)
def test_the_memory_keeps_step_with_the_game(rules):
    kinds = Counter()
    for number in range(3):
        for game, events in positions(play([PLAYERS["random"]] * 10, rules, Random(number))):
            memory = outlook_of(game, events).memory
            assert memory.discards == game.discards
            assert [len(hand.cards) for hand in memory.hands] == [len(hand) for hand in game.hands]
            for hand, remembered in zip(game.hands, memory.hands, strict=True):
                # These players draw only when they must, so no card that they hold may be ruled out.
                assert all(any(COPIES[card] & could_be for could_be in remembered.cards) for card in hand)
        kinds.update(event["kind"] for event in events)
    assert kinds["reshuffled"]
    assert bool(kinds["swapped"] and kinds["rotated"]) == rules.seven_zero
