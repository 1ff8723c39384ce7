from random import Random
from statistics import fmean

import pytest

from gameplay import bots
from gameplay.arena.match import PLAYERS, play
from gameplay.bots import policy, tuned
from gameplay.bots.features import describe
from gameplay.bots.rules_of_thumb import RULES_OF_THUMB
from gameplay.bots.situation import Situation
from gameplay.engine import HOUSE_RULES, Command, Rules, view_for
from gameplay.engine.commands import ACCEPT, CHALLENGE, UNO
from gameplay.engine.state import EXPOSURE_MS
from tests.gameplay.bots.tables import DECK, NO_CLOCKS, Table, any_cards, commands_of, memory_of, positions

thoughtful = pytest.mark.parametrize("level", ["normal", "hard"])
every_level = pytest.mark.parametrize("level", bots.LEVELS)


@every_level
def test_a_bot_goes_out_when_it_can(level):
    assert Table("wild", any_cards(7)).decisions(level) == {Command("play", "wild")}


@thoughtful
@pytest.mark.parametrize("rivals", [1, 3])
def test_a_wild_is_saved_until_the_clock_runs_low(level, rivals):
    hands = ["red-1 red-2 blue-3 wild", *[any_cards(4)] * rivals]
    assert Table(*hands).cards_played(level) <= {"red-1", "red-2"}
    assert Table(*hands, now=237_000).cards_played(level) == {"wild"}


@thoughtful
def test_a_duellist_sees_how_to_run_out(level):
    table = Table("red-skip red-reverse blue-reverse blue-1", any_cards(3))
    assert table.cards_played(level) == {"red-skip"}


@thoughtful
def test_a_rival_on_one_card_is_made_to_draw(level):
    table = Table("red-1 red-draw2 red-3 blue-2", "green-1", any_cards(6), any_cards(6))
    assert table.cards_played(level) == {"red-draw2"}


@thoughtful
@pytest.mark.parametrize("color", ["green", "blue"])
def test_a_bot_names_the_colour_that_lets_its_partner_out(level, color):
    table = Table("wild-draw4 yellow-1 yellow-2", any_cards(5), f"{color}-3", any_cards(5), teams=True)
    assert table.decisions(level) == {Command("play", "wild-draw4", color)}


@every_level
def test_a_penalty_is_passed_on_under_stacking(level):
    table = Table(f"red-draw2 {any_cards(4)}", "blue-draw2 blue-1 blue-2", any_cards(5), stacking=True)
    assert table.do("play", "red-draw2").cards_played(level) == {"blue-draw2"}


@thoughtful
def test_a_seven_takes_the_smallest_hand(level):
    table = Table(f"red-7 {any_cards(6)}", any_cards(6), any_cards(2), any_cards(8), seven_zero=True)
    assert table.decisions(level) == {Command("play", "red-7", target=2)}


@pytest.mark.parametrize("lacked", ["red", "green"])
def test_hard_turns_to_a_colour_that_its_rival_lacks(lacked):
    hand = f"{lacked}-1 blue-1 red-2 green-2 red-6 green-6 yellow-4"
    table = Table(hand, f"blue-2 {any_cards(6)}", top=f"{lacked}-5", draw="blue-9")
    table.do("play", f"{lacked}-1").do("draw").do("play", "blue-1").do("play", "blue-2")
    assert table.cards_played("hard") == {f"{lacked}-2"}


def facing_a_draw_four(*, cards_left, verdicts=()):
    table = Table(f"wild-draw4 {any_cards(cards_left)}", any_cards(5)).do("play", "wild-draw4", "blue")
    table.events[:0] = [{"kind": "challenged", "seat": 1, "target": 0, "bluff": bluff} for bluff in verdicts]
    return table


@thoughtful
def test_a_large_hand_is_challenged_and_a_small_one_is_not(level):
    assert facing_a_draw_four(cards_left=9).decisions(level) == {CHALLENGE}
    assert facing_a_draw_four(cards_left=1).decisions(level) == {ACCEPT}


@pytest.mark.parametrize("cards_left", [1, 3, 7, 20])
def test_hard_stops_challenging_someone_who_never_bluffs(cards_left):
    assert facing_a_draw_four(cards_left=cards_left, verdicts=[False]).decisions("hard") == {ACCEPT}


def test_hard_keeps_challenging_someone_it_has_caught():
    assert facing_a_draw_four(cards_left=7, verdicts=[False, True, False]).decisions("hard") == {CHALLENGE}


def test_hard_bluffs_less_against_a_seat_that_challenges():
    played = {"kind": "played", "seat": 0, "card": "wild-draw4", "color": "red"}

    def bluffs(answer):
        rng, count = Random(0), 0
        for _position in range(100):
            table = Table(" ".join(["wild-draw4", "red-1", *rng.sample(DECK, 2)]), any_cards(1))
            count += (
                commands_of("hard", table.game, [played, answer] * 3 + table.events)[-1].card
                == played["card"]
            )
        return count

    trusting = bluffs({"kind": "accepted", "seat": 1})
    wary = bluffs({"kind": "challenged", "seat": 1, "target": 0, "bluff": True})
    assert trusting > 2 * wary


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 120, 180), ("normal", 200, 200), ("hard", 200, 200)]
)
def test_only_easy_forgets_to_call_uno(level, least, most):
    table = Table("red-1 red-2", any_cards(5))
    calls = sum(commands_of(level, table.game, table.events, luck)[0] == UNO for luck in range(200))
    assert least <= calls <= most


@every_level
def test_a_bot_does_not_repeat_its_owners_call(level):
    table = Table("red-1 red-2", any_cards(5)).do("uno")
    assert [command.do for command in commands_of(level, table.game, table.events)] == ["play"]


@every_level
def test_a_catch_takes_a_human_moment_and_is_sometimes_missed(level):
    delays = [bots.LEVELS[level].catch.delay(Random(luck)) for luck in range(200)]
    assert None in delays
    assert 1000 < min(filter(None, delays)) < max(filter(None, delays)) < EXPOSURE_MS


def test_pauses_vary_around_their_mean():
    rng = Random(0)
    pauses = [bots.pause(rng, 1200) for _pause in range(5000)]
    assert fmean(pauses) == pytest.approx(1200, rel=0.02)
    assert 480 <= min(pauses) < 600 < 2200 < max(pauses) <= 2400
    assert bots.pause(rng, 0) == 0


def test_the_weights_and_the_features_have_the_same_names():
    described = set()
    challenges = Rules.named(HOUSE_RULES)._replace(no_challenge=False, forced_play=False, play_on=False)
    for seats, rules in [(2, challenges), (4, challenges._replace(teams=True))] * 4:
        for game, events in positions(
            play([PLAYERS["normal"]] * seats, rules, Random(len(described)), NO_CLOCKS)
        ):
            view = view_for(game, game.turn, game.now)
            if len(moves := policy.options(view)) > 1:
                situation = Situation(view, memory_of(view, events))
                described |= {name for move in moves for name, _value in describe(move, situation)}
    assert described == tuned.DUEL.keys() | tuned.CROWD.keys() >= RULES_OF_THUMB.keys()
