from collections import Counter
from random import Random

import pytest

from gameplay import engine
from gameplay.arena.match import PLAYERS, play
from gameplay.bots.cardsets import sets_of
from gameplay.engine import Rules
from tests.gameplay.bots.tables import Table, any_cards, positions, situation_of

SETS = sets_of(Rules().deck)


def chance_of_red(table):
    return situation_of(table.game, table.events).holds(1, SETS.of_color["red"])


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


@pytest.mark.parametrize(("discard_all", "unseen"), [(False, 0), (True, 8)])
def test_discard_alls_are_unseen_only_when_they_are_in_the_deck(discard_all, unseen):
    table = Table("red-1", any_cards(7), discard_all=discard_all)
    assert (situation_of(table.game, table.events).unseen & SETS.shedders).bit_count() == unseen


def test_a_seat_that_sheds_has_none_of_that_kind_left():
    colour = Table("red-1 red-2", f"red-all red-3 {any_cards(5)}", discard_all=True)
    assert chance_of_red(colour.do("play", "red-1").do("play", "red-all")) == 0
    number = Table("red-1 red-2", f"red-8 blue-8 {any_cards(5)}", same_number=True)
    number.do("play", "red-1").do("play", "red-8", last="blue-8")
    assert situation_of(number.game, number.events).holds(1, SETS.same_face["red-8"]) == 0


def test_of_a_run_of_draws_only_the_last_was_playable():
    table = Table("red-1 red-2", any_cards(7), draw="blue-9 green-9 red-9", draw_to_match=True)
    table.do("play", "red-1").do("draw")
    hand = situation_of(table.game, table.events).memory.hands[1]
    assert [bool(could_be & SETS.of_color["red"]) for could_be in hand.cards] == [False] * 9 + [True]


def test_a_last_card_that_may_not_finish_could_still_be_a_wild():
    table = Table("red-1 red-2", "wild", draw="blue-9", number_finish=True)
    table.events += [{"kind": "played", "seat": 1, "card": "red-5", "color": "red"}] * 6
    table.do("play", "red-1").do("draw")
    assert situation_of(table.game, table.events).holds(1, SETS.wilds) > 0


def test_the_memory_follows_jumps():
    rules, jumps = Rules(jump_in=True, seven_zero=True, discard_all=True), 0
    for game, events in positions(play([PLAYERS["hard"]] * 10, rules, Random(0))):
        memory = situation_of(game, events).memory
        assert memory.discards == game.discards
        assert [len(hand.cards) for hand in memory.hands] == [len(hand) for hand in game.hands]
        jumps = sum(event["kind"] == "jumped" for event in events)
    assert jumps


def test_events_of_unknown_kinds_are_ignored(rival_on_turn):
    rival_on_turn.do("draw").events += [
        {"kind": "autopilot", "seat": 1},
        {"kind": "resumed"},
        {"kind": "new"},
    ]
    assert chance_of_red(rival_on_turn) == 0


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(True, True, True),
        Rules(seven_zero=True),
        Rules(mixed_stacking=True, deflect=True, draw_to_match=True, same_number=True, discard_all=True),
    ],
    ids=lambda rules: "+".join(rules.names) or "plain",
)
def test_the_memory_keeps_step_with_the_game(rules):
    kinds = Counter()
    for number in range(3):
        for game, events in positions(play([PLAYERS["random"]] * 10, rules, Random(number))):
            memory = situation_of(game, events).memory
            assert memory.discards == game.discards
            assert [len(hand.cards) for hand in memory.hands] == [len(hand) for hand in game.hands]
            for hand, remembered in zip(game.hands, memory.hands, strict=True):
                # These players draw only when they must, so no card that they hold may be ruled out.
                assert all(
                    any(SETS.copies[card] & could_be for could_be in remembered.cards) for card in hand
                )
        kinds.update(event["kind"] for event in events)
    assert kinds["reshuffled"]
    assert bool(kinds["swapped"] and kinds["rotated"]) == rules.seven_zero
