from itertools import pairwise
from random import Random

import pytest

from bench.coach import redeals, trials
from bench.coach.__main__ import gain
from bench.coach.stored_matches import DAWDLER, played
from bench.coach.trials import Tried, record_of
from gameplay import bots, engine
from gameplay.arena.match import PLAYERS
from gameplay.coach import judging, positions, prospects
from gameplay.engine import Rules
from gameplay.engine.cards import written
from gameplay.engine.decks import DECKS

EVERY_TABLE = pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (Rules(), 2),
        (Rules(teams=True), 4),
        (Rules.named(set(engine.RULE_NAMES) - {"teams"}), 3),
        (Rules.named(["play_on", "draw_to_match", "forced_play"], DECKS["flip"]), 4),
        (Rules.named(["play_on"], DECKS["no_mercy"]), 4),
    ],
)


def review(steps, **options):
    return judging.review(steps[-1].game, map(record_of, steps), 0, **options)


def disguised(event, rules):
    """With other cards wherever seat 0 was shown none."""
    if event["kind"] == "dealt":
        return event | {"hands": [["wild"] * len(hand) for hand in event["hands"]]}
    is_shown = event.get("why") == "roulette" or (
        event["kind"] == "drew" and event["seat"] in rules.side_of(0)
    )
    return event if is_shown or "cards" not in event else event | {"cards": ["wild"] * len(event["cards"])}


@EVERY_TABLE
def test_every_position_has_its_true_draw_pile(rules, seats):
    for seed in range(3):
        steps = played(seed, rules, seats)
        rebuilt = positions.after_each(steps[-1].game, map(record_of, steps))
        for step, (_record, game) in zip(steps, rebuilt, strict=True):
            assert written(game.draw_pile) == written(step.game.draw_pile)


@EVERY_TABLE
def test_a_moment_is_a_choice_that_was_made_beside_another_that_was_open(rules, seats):
    matches = [played(seed, rules, seats, PLAYERS["random"]) for seed in range(6)]
    found = [(steps, review(steps, least=3).moments) for steps in matches]
    assert 0 < max(len(moments) for _steps, moments in found) <= 3
    for steps, moments in found:
        for moment in moments:
            game, made = steps[moment.version].game, steps[moment.version + 1]
            assert (made.seat, made.command._replace(uno=None)) == (0, moment.played)
            assert moment.played != moment.advised in engine.legal_moves(game, 0, made.at)


@EVERY_TABLE
def test_what_a_play_is_said_to_do_is_what_the_engine_does(rules, seats):
    for step, following in pairwise(played(1, rules, seats)):
        before, after, move = step.game, following.game, following.command
        if not (move and move.card and following.seat == before.turn) or after.over:
            continue
        said = prospects.of(move, engine.view_for(before, before.turn, before.now))
        kinds = {event["kind"] for event in following.events}
        if said.rest and not (kinds & {"flipped", "knocked_out"} or said.victim == before.turn):
            size = len(said.rest if said.giver is None else before.hands[said.giver])
            assert len(after.hands[before.turn]) == size
            assert said.color in (None, after.color)
            assert after.turn == (said.follower if after.phase == "turn" else said.victim)


@EVERY_TABLE
def test_the_cards_that_the_player_could_not_see_change_nothing(rules, seats, monkeypatch):
    steps = played(2, rules, seats, PLAYERS["random"])
    truth, rng, real = review(steps, least=0.1), Random(0), positions.after_each

    def redealt(final, records):
        nothing = bots.Memory(seats=seats, you=0, rules=rules)
        for record, game in real(final, records):
            other = redeals.of_all_unseen(game, nothing, rng) if game.turn == 0 else game
            if other.challengeable:
                other.challengeable = other.challengeable._replace(bluff=rng.random() < 0.5)
            yield record._replace(events=[disguised(event, rules) for event in record.events]), other

    monkeypatch.setattr(positions, "after_each", redealt)
    assert truth.moments
    assert review(steps, least=0.1) == truth


def test_the_hard_bot_makes_no_real_mistake():
    for seed, deck in enumerate(DECKS.values()):
        made = review(played(seed, Rules.named([], deck), 4, PLAYERS["hard"]))
        assert (made.moments, made.is_whole) == ([], True)
        assert made.choices


def test_the_work_on_a_long_match_is_bounded():
    steps = played(0, Rules(), 10, DAWDLER)
    records = map(record_of, steps)
    made = judging.review(steps[-1].game, records, 0)
    assert not made.is_whole
    assert len(steps) - len(list(records)) <= judging.MOST_STEPS < len(steps)


def test_the_benchmark_plays_each_moment_on_with_both_moves():
    done = [trials.run(deck, "test", 0, deals=1, least=0.1, keep_hands=False) for deck in DECKS.values()]
    assert {each.played for trial in done for each in trial.moments} <= {0, 0.5, 1}
    assert all(trial.moments for trial in done)
    assert gain([[Tried("", 0, 0, 1)], [Tried("", 0, 0, 0)], []]) == pytest.approx((0.5, 1.96 * 0.5**0.5 / 2))
