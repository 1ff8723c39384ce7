from random import Random

import pytest

from gameplay import bots
from gameplay.arena.match import PLAYERS
from gameplay.bots.features import describe
from gameplay.bots.situation import Situation
from gameplay.engine import Command, view_for
from gameplay.engine.commands import ACCEPT, CHALLENGE, KEEP
from tests.gameplay.bots.tables import Table, any_cards, commands_of, memory_of

thoughtful = pytest.mark.parametrize("level", ["normal", "hard"])
every_level = pytest.mark.parametrize("level", bots.LEVELS)


def test_a_jump_takes_a_human_moment_and_harder_levels_notice_more():
    noticed = []
    for level in bots.LEVELS:
        delays = [delay for luck in range(300) if (delay := bots.LEVELS[level].jump.delay(Random(luck)))]
        assert 1500 <= min(delays) < max(delays) < 3500
        noticed.append(len(delays))
    assert noticed[0] < noticed[1] < noticed[2] < 300


@thoughtful
def test_a_jump_to_one_card_carries_its_call(level):
    table = Table(any_cards(5), "red-5 blue-1", any_cards(5), jump_in=True)
    assert commands_of(level, table.game, table.events, seat=1) == [Command("play", "red-5", uno=True)]


@thoughtful
def test_a_jump_with_a_seven_takes_the_smallest_hand(level):
    hands = [any_cards(6), any_cards(8), f"red-7 {any_cards(6)}", any_cards(2)]
    table = Table(*hands, top="red-7", jump_in=True, seven_zero=True)
    assert commands_of(level, table.game, table.events, seat=2) == [Command("play", "red-7", target=3)]


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize(
    ("hand", "going_out"),
    [
        ("red-3 blue-3 green-3", Command("play", "red-3", last="green-3")),
        ("red-1 red-2 red-all", Command("play", "red-all")),
    ],
)
def test_every_player_goes_out_by_shedding(name, hand, going_out):
    table = Table(hand, any_cards(5), same_number=True, discard_all=True)
    view = view_for(table.game, 0, 0)
    for luck in range(10):
        assert PLAYERS[name].choose(view, memory_of(view, table.events), Random(luck)) == [going_out]


@thoughtful
def test_equal_numbers_go_together(level):
    table = Table("red-1 red-3 blue-3 green-3 blue-8 blue-9", any_cards(5), same_number=True)
    assert {(move.card, bool(move.last)) for move in table.decisions(level)} == {("red-3", True)}


@thoughtful
def test_a_colour_is_shed_with_a_call(level):
    table = Table("red-1 red-2 red-all blue-8", any_cards(5), discard_all=True)
    assert table.decisions(level) == {Command("play", "red-all", uno=True)}


@every_level
@pytest.mark.parametrize("rivals", [1, 3])
@pytest.mark.parametrize("answer", ["red-skip", "red-reverse"])
def test_a_penalty_is_deflected(level, rivals, answer):
    others = [any_cards(5)] * (rivals - 1)
    table = Table(f"red-draw2 {any_cards(4)}", f"{answer} blue-1 blue-2", *others, deflect=True)
    assert table.do("play", "red-draw2").cards_played(level) == {answer}


@thoughtful
@pytest.mark.parametrize("rivals", [1, 3])
def test_a_number_is_kept_to_finish_on(level, rivals):
    others = [any_cards(5)] * rivals
    assert Table("red-1 wild", *others, number_finish=True).cards_played(level) == {"wild"}
    assert Table("wild", *others, draw="red-1", number_finish=True).do("draw").decisions(level) == {KEEP}


def test_a_bluff_risks_twice_as_much_under_bluff_four_and_nothing_with_no_challenge():
    def risk(**rules):
        table = Table("wild-draw4 red-1 blue-2", any_cards(5), **rules)
        view = view_for(table.game, 0, 0)
        situation = Situation(view, memory_of(view, table.events))
        return dict(describe(Command("play", "wild-draw4", "blue"), situation)).get("bluff_risk", 0)

    assert risk(bluff_four=True) == 2 * risk() > risk(no_challenge=True) == 0


def test_a_challenge_is_worth_more_under_bluff_four():
    def answers(**rules):
        table = Table(f"wild-draw4 {any_cards(4)}", any_cards(5), **rules)
        return table.do("play", "wild-draw4", "blue").decisions("normal")

    assert (answers(), answers(bluff_four=True)) == ({ACCEPT}, {CHALLENGE})
