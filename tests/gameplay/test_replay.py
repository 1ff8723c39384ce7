from random import Random

import pytest
from django.core.cache import cache

from bench.harness.people import client_of, member
from bench.harness.tables import deal, pass_time, play_to_the_end, rig, send, tick
from gameplay import engine, verify
from gameplay.engine.decks import DECKS
from gameplay.matches import ending, store
from gameplay.replay.moments import Replay


def play_roughly(match, clock, seed):
    """Random moves, time-outs, leaving and restarts. Returns the true game at most versions."""
    rng, truth = Random(seed), {}
    while True:
        snapshot = store.load(match.pk)
        truth[snapshot.version] = game = snapshot.game
        if game.over:
            return truth
        seats, roll = range(len(game.hands)), rng.random()
        if roll < 0.03:
            pass_time(clock, 10, stride=2)
        elif roll < 0.05:
            send(match, rng.choice(seats), rng.choice(["leave", "back"]))
        elif roll < 0.06:
            cache.clear()
            clock.advance(1)
            tick()
        else:
            pass_time(clock, 0.9)
            moves = [(seat, *move) for seat in seats for move in engine.legal_moves(game, seat, game.now)]
            send(match, *rng.choice([move for move in moves if move[1] != "draw" or roll > 0.9] or moves))


@pytest.mark.parametrize(
    "rules",
    [
        engine.Rules(),
        engine.Rules(True, True),
        engine.Rules.named(set(engine.RULE_NAMES) - {"play_on"}),
        engine.Rules.named(["play_on", "stacking"], DECKS["flip"]),
        engine.Rules.named(["play_on"], DECKS["no_mercy"]),
    ],
)
def test_a_rough_match_replays_as_it_was_and_its_file_verifies(pair, clock, rules):
    match = deal(*pair, member("ren"), member("sora"), rules=rules, for_gold=True)
    truth = play_roughly(match, clock, seed=len(rules.names))
    match.refresh_from_db()
    replay = Replay(match, pair[0].pk)
    assert replay.last == match.version
    for version, game in truth.items():
        shown = replay.table(version).view
        true = engine.view_for(game, 0, shown.now)
        assert shown.hands == tuple(rules.deck.in_order(hand) for hand in game.hands)
        if not game.over:
            assert shown._replace(hands=(), decision=0) == true._replace(
                hands=(), decision=0, moves=(), pile_back=None
            )
    verify.check(verify.read(client_of(pair[0]).get(f"/matches/{match.pk}/record.json").content))


def test_a_replay_runs_no_rule(pair, monkeypatch):
    match = play_to_the_end(deal(*pair))
    monkeypatch.delattr("gameplay.engine.steps.Turn")
    assert Replay(match, None).table(match.version).over


def test_a_challenge_that_the_first_release_stored_gains_its_colour(pair):
    match = rig(deal(*pair), "wild wild-draw4 red-1", "blue-1 blue-2")
    for move in [
        (0, "play", "wild", "blue"),
        (1, "play", "blue-1"),
        (0, "play", "wild-draw4", "red"),
        (1, "challenge"),
    ]:
        assert send(match, *move) is None
    step = match.steps.last()
    del step.events[0]["color"]
    step.save(update_fields=["events"])
    assert Replay(play_to_the_end(match), None).table(step.version).events[0]["color"] == "blue"


def test_a_practice_match_that_was_left_has_a_file(pair):
    match = deal(pair[0], "easy", mode="practice")
    send(match, 0, "leave")
    record = verify.read(client_of(pair[0]).get(f"/matches/{match.pk}/record.json").content)
    verify.check(record)
    assert record["steps"][-1]["command"] == {"do": "leave"}


def test_a_live_or_void_match_has_no_file(duel, pair):
    assert client_of(pair[0]).get(f"/matches/{duel.pk}/record.json").json()["reason"] == "not_over"
    ending.void(match_id=duel.pk, reason="test")
    assert client_of(pair[0]).get(f"/matches/{duel.pk}/record.json").json()["reason"] == "void"


@pytest.mark.parametrize(("mode", "visitor_gets"), [("duel", 200), ("room", 403), ("practice", 403)])
def test_only_a_public_match_can_be_shared(pair, client, mode, visitor_gets):
    match, onlooker = play_to_the_end(deal(*pair, mode=mode)), member("ren")
    match.onlookers.add(onlooker)
    path = f"/matches/{match.pk}/record.json"
    assert [each.get(path).status_code for each in (client, client_of(onlooker))] == [visitor_gets, 200]
