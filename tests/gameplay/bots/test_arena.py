import json
from collections import Counter
from io import StringIO
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from gameplay.arena.contest import Competitor, play_round, win_shares
from gameplay.arena.match import DECISION_MS, PLAYERS, Strategy, play
from gameplay.engine import Clocks, Rules, view_for
from gameplay.engine.commands import DECISIONS, UNO
from gameplay.engine.decks import DECKS
from gameplay.presets import PRESETS
from tests.gameplay.bots.tables import Table, any_cards


def arena(*arguments):
    out, err = StringIO(), StringIO()
    call_command("arena", *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def figures(*arguments):
    return json.loads(arena("--json", *arguments)[0])


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(better, worse):
    (low, _high), _other = figures("--games", "400", better, worse)["interval"]
    assert low > 0.5


@pytest.mark.parametrize("preset", ["boxed", "family", "wild"])
def test_hard_beats_normal_in_a_duel_under_the_other_presets(preset):
    assert figures("--games", "200", "--preset", preset, "hard", "normal")["win_rate"][0] > 0.52


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
def test_hard_beats_normal_in_a_duel_with_the_other_decks(deck):
    assert figures("--games", "200", "--deck", deck, "hard", "normal")["win_rate"][0] > 0.57


def test_hard_wins_more_than_its_share_at_four_seats_over_the_presets():
    table = ["hard", "normal", "normal", "normal"]
    assert fmean(figures("--games", "72", "--preset", name, *table)["win_rate"][0] for name in PRESETS) > 0.25


def spied_on(monkeypatch, *arguments):
    seen = set()

    def spy(view, memory, rng):
        seen.add((view.rules, view.clocks))
        return PLAYERS["random"].choose(view, memory, rng)

    monkeypatch.setitem(PLAYERS, "easy", Strategy(spy))
    arena("--games", "1", *arguments, "easy", "random")
    return seen


def test_a_preset_gives_its_rules_and_clocks_and_a_rule_adds_to_them(monkeypatch):
    seen = spied_on(monkeypatch, "--preset", "boxed", "--rule", "deflect")
    assert seen == {(Rules(bluff_four=True, deflect=True), PRESETS["boxed"].clocks)}


@pytest.mark.parametrize(
    ("arguments", "deck", "names"),
    [
        ("--deck flip --preset family", "flip", PRESETS["family"].rules.names),
        ("--preset flip", "flip", []),
        ("--preset no_mercy --deck classic", "classic", []),
        ("--deck no_mercy --rule play_on", "no_mercy", ["play_on"]),
    ],
)
def test_a_deck_takes_the_place_of_the_presets(monkeypatch, arguments, deck, names):
    seen = spied_on(monkeypatch, *arguments.split())
    assert {rules for rules, _clocks in seen} == {Rules.named(names, DECKS[deck])}


@pytest.mark.parametrize(("delay", "jumpers"), [(1700, {0, 1, 2, 3}), (None, set())])
def test_any_seat_jumps_in_after_its_delay_and_the_next_decision_starts_afresh(delay, jumpers):
    players, jumped = [PLAYERS["random"]._replace(jump_delay=lambda _rng: delay)] * 4, set()
    for number in range(5):
        steps = play(players, Rules(jump_in=True), Random(number))
        decisions = [step for step in steps if step.command != UNO and not step.game.over]
        for before, step in pairwise(decisions):
            is_jump = step.events[0]["kind"] == "jumped"
            assert step.at - before.at == (delay if is_jump else DECISION_MS)
            jumped |= {step.seat} if is_jump else set()
    assert jumped == jumpers


def test_hard_wins_three_duels_in_four_against_random():
    assert figures("--games", "400", "hard", "random")["win_rate"][0] > 0.75


def test_a_seed_gives_the_same_matches_and_another_seed_others():
    def rates(seed):
        return figures("--games", "20", "--seed", seed, "easy", "random", "random")["win_rate"]

    assert rates("a") == rates("a") != rates("b")
    assert sum(rates("a")) == pytest.approx(1)


def test_progress_goes_to_standard_error_and_the_table_to_standard_output():
    out, err = arena("--games", "3", "--rule", "teams", "hard", "random", "normal", "easy")
    assert [line.split()[0] for line in out.splitlines()] == ["bot", "hard", "random", "normal", "easy"]
    assert [line.split()[0] for line in err.splitlines()] == ["1/3", "2/3", "3/3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hard", "2 to 10 seats"),
        ("easy " * 11, "2 to 10 seats"),
        ("hard genius", "invalid choice: 'genius'"),
        ("--preset calm hard easy", "invalid choice: 'calm'"),
        ("--games 0 hard easy", "at least 1"),
        ("--rule teams hard easy", "teams need 4 seats"),
        ("--deck tarot hard easy", "invalid choice: 'tarot'"),
        ("--deck no_mercy" + " easy" * 7, "the deck no_mercy has 2 to 6 seats"),
        (
            "--deck flip --rule discard_all hard easy",
            "dealt: the deck flip cannot be played with discard_all",
        ),
        ("--deck flip --preset boxed hard easy", "with bluff_four, which the preset boxed has"),
        ("--rule teams --rule play_on" + " easy" * 4, "teams cannot be played with play_on"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(arguments, message):
    with pytest.raises(CommandError, match=message):
        arena(*arguments.split())


def test_everyone_sits_in_every_seat():
    seats = set()

    def spy(view, memory, rng):
        seats.add(view.you)
        return PLAYERS["random"].choose(view, memory, rng)

    entrants = [Competitor(Strategy(spy)), Competitor(PLAYERS["random"]), Competitor(PLAYERS["random"])]
    for number in range(3):
        play_round(entrants, Rules(), Clocks(), seed="seats", number=number)
    assert seats == {0, 1, 2}


def test_a_shared_first_place_is_split():
    assert win_shares(Table("red-1", "blue-1", "blue-2").game) == [0.5, 0.5, 0]
    assert win_shares(Table("red-1", "blue-2", "red-1", "blue-2", teams=True).game) == [1, 0, 1, 0]
    assert win_shares(Table("red-1", "blue-2", "red-2", "blue-1", teams=True).game) == [0.5] * 4


def test_the_interval_is_wilsons():
    assert Competitor(PLAYERS["easy"], games=100, wins=80).interval == pytest.approx(
        (0.7112, 0.8666), abs=1e-4
    )


def test_random_picks_among_cards_rather_than_among_ways_to_play_them():
    view = view_for(Table("red-1 red-1 wild blue-2", any_cards(5)).game, 0, 0)
    picks = Counter(PLAYERS["random"].choose(view, None, Random(luck))[0] for luck in range(1200))
    assert sorted(picks.values()) == pytest.approx([100, 100, 100, 100, 800], abs=40)


def test_random_always_calls_never_challenges_and_takes_two_seconds():
    steps = [step for number in range(10) for step in play([PLAYERS["random"]] * 2, Rules(), Random(number))]
    assert {step.command.do for step in steps if step.command} == {"play", "draw", "accept", "uno"}
    assert "exposed" not in {event["kind"] for step in steps for event in step.events}
    first = play([PLAYERS["random"]] * 2, Rules(), Random(0))
    times = [step.at for step in first if step.command and step.command.do in DECISIONS]
    assert times == list(range(DECISION_MS, times[-1] + 1, DECISION_MS))
