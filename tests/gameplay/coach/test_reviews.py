from datetime import timedelta

import pytest
from django.urls import reverse

from bench.coach.stored_matches import played, stored
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from core import clock as site_clock
from gameplay import bots, engine, limits, pruning
from gameplay.coach import reviews
from gameplay.engine import Rules
from gameplay.engine.cards import written
from gameplay.engine.decks import DECKS
from gameplay.matches import dealing, store
from gameplay.models import Match

OTHERS = "green-1 green-2 green-3 green-4 green-6"


def practice(user, hand="red-1 wild blue-2 blue-3", rival="hard"):
    return tables.rig(tables.deal(user, rival, mode="practice"), hand, OTHERS)


def left(match):
    assert tables.send(match, 0, "leave") is None
    return match


def wasted_wild(user):
    match = practice(user)
    assert tables.send(match, 0, "play", "wild", "green") is None
    return left(match)


def reviewed(user, match):
    return client_of(user).get(reverse("api_review", args=[match.pk]))


def retry(user, match, version=0):
    return client_of(user).post(reverse("retry", args=[match.pk, version]))


def live_match(user):
    return Match.objects.get(pk=dealing.live_match_id(user))


@pytest.fixture
def mina(pair):
    return pair[0]


def test_a_mistake_comes_with_a_better_move_and_why(mina):
    for user in (mina, guest("Ana")):
        match = wasted_wild(user)
        assert reviewed(user, match).json()["moments"] == [
            {
                "version": 0,
                "played": {"do": "play", "card": "wild", "color": "green"},
                "advised": {"do": "play", "card": "red-1"},
                "why": "It keeps your Wild for later, and a wild fits on any colour.",
            }
        ]
        address = reverse("review", args=[match.pk])
        assert address in client_of(user).get(match.get_absolute_url()).text
        assert "1 moment that mattered" in client_of(user).get(address).text


def test_good_play_is_told_so(mina):
    match = practice(mina)
    tables.send(match, 0, "play", "red-1")
    assert "No real mistake" in client_of(mina).get(reverse("review", args=[left(match).pk])).text


def test_a_forced_move_is_not_judged(mina):
    match = practice(mina, "blue-1 blue-2")
    tables.send(match, 0, "draw")
    assert reviewed(mina, left(match)).json() == {"moments": [], "choices": 0, "whole": True}


def test_time_outs_and_the_autopilot_are_not_judged(pair, clock):
    match = tables.rig(tables.deal(*pair), "red-1 wild wild blue-2", OTHERS)
    tables.pass_time(clock, 15)
    tables.send(match, 0, "leave")
    tables.send(match, 1, "leave")
    tables.pass_time(clock, 245, stride=3)
    assert tables.moments(match, "timed_out")
    assert match.steps.filter(seat=0, command__do="play").exists()
    assert reviewed(pair[0], match).json() == {"moments": [], "choices": 0, "whole": True}


@pytest.mark.parametrize(
    ("then", "advised"), [((1, "catch", None, None, 0), [{"do": "uno"}]), ((0, "uno"), [])]
)
def test_a_call_that_was_missed_counts_unless_it_came_in_time(mina, then, advised):
    match = practice(mina, "red-1 blue-2")
    tables.send(match, 0, "play", "red-1")
    assert tables.send(match, *then) is None
    assert [each["advised"] for each in reviewed(mina, left(match)).json()["moments"]] == advised


def test_only_a_player_of_a_finished_match_is_coached(pair):
    match = tables.deal(pair[0], "easy", mode="duel")
    assert reviewed(pair[0], match).json()["reason"] == "not_over"
    assert retry(pair[0], match).status_code == 403
    tables.play_to_the_end(match)
    assert reviewed(pair[1], match).json()["reason"] == "not_seated"
    assert retry(pair[1], match).status_code == 403
    for page in ("match", "replay"):
        assert "/review/" not in client_of(pair[1]).get(reverse(page, args=[match.pk])).text


def test_reviews_are_made_one_at_a_time_and_within_a_limit(mina, monkeypatch):
    match = wasted_wild(mina)
    monkeypatch.setattr(reviews, "PATIENCE_SECONDS", 0)
    with reviews.one_at_a_time():
        assert reviewed(mina, match).json()["reason"] == "coach_busy"
    statuses = [reviewed(mina, match).status_code for _again in range(limits.REVIEWS.count)]
    assert statuses == [200] * (limits.REVIEWS.count - 1) + [429]


def test_a_pruned_match_has_no_review_and_no_other_try(mina):
    match = wasted_wild(mina)
    retry(mina, match)
    again = left(live_match(mina))
    tables.tick()
    Match.objects.filter(pk=match.pk).update(ended_at=site_clock.now() - timedelta(days=9), deeds_at=None)
    list(pruning.prune(ended_before=site_clock.now() - timedelta(days=1), dry_run=False))
    assert (reviewed(mina, match).status_code, retry(mina, match).status_code) == (410, 410)
    assert "/review/" not in client_of(mina).get(match.get_absolute_url()).text
    assert "/retry/" not in client_of(mina).get(again.get_absolute_url()).text


@pytest.mark.parametrize(
    ("deck", "rules", "wanted"),
    [
        ("classic", ["teams"], lambda game: game.challengeable),
        ("classic", ["play_on"], lambda game: game.went_out),
        ("flip", [], lambda game: game.color == "teal"),
        ("no_mercy", [], lambda game: game.knocked_out and game.phase == "color"),
    ],
)
def test_another_try_plays_the_position_on_and_counts_for_nothing(pair, clock, deck, rules, wanted):
    mina, matches = pair[0], (played(seed, Rules.named(rules, DECKS[deck])) for seed in range(99))
    steps, version = next(
        (steps, version)
        for steps in matches
        for version, step in enumerate(steps[:-1])
        if step.game.turn == 0 and step.game.hands[0] and wanted(step.game)
    )
    match, true = stored(steps, *pair), steps[version].game
    table, again = retry(mina, match, version).url, live_match(mina)
    assert table == again.get_absolute_url()
    game = store.load(again.pk).game
    assert list(map(written, game.hands)) == list(map(written, true.hands))
    assert sorted(written(game.draw_pile)) == sorted(written(true.draw_pile))
    same = {"now": 0, "decision": 0, "exposed": (), "moves": ()}
    assert engine.view_for(game, 0, 0)._replace(**same) == engine.view_for(true, 0, 0)._replace(**same)
    assert (game.now, game.clocks.endless, game.challengeable) == (0, True, true.challengeable)
    assert [seat.bot_level for seat in again.seats.all()] == ["", "normal", "hard", "hard"]
    assert client_of(mina).get(again.get_absolute_url()).status_code == 200

    tables.without_waiting(again)
    while not (game := store.load(again.pk).game).over:
        if game.turn == 0:
            assert tables.send(again, 0, *engine.legal_moves(game, 0, game.now)[0]) is None
        tables.pass_time(clock, 3, stride=3)
    again.refresh_from_db()
    assert (again.status, again.for_gold, again.deeds_at) == ("over", False, None)
    result = client_of(mina).get(again.get_absolute_url()).text
    assert reverse("retry", args=[match.pk, version]) in result
    assert reverse("review", args=[match.pk]) in result
    assert reviewed(mina, again).status_code == 404


def test_a_bot_starts_another_try_with_a_sound_memory(mina):
    match = tables.rig(practice(mina), "red-2 blue-2", OTHERS, top="wild", color="blue")
    again = dealing.arrange(mode="retry", entrants=[dealing.Entrant()] * 2, game=store.load(match.pk).game)
    view = engine.view_for(store.load(again.pk).game, 1, 0)
    memory = bots.Memory.of(view, [engine.redact(event, [1]) for event in store.history(again.pk, 0)])
    assert (list(map(len, memory.hands)), memory.color) == ([2, 5], "blue")


def test_another_try_replaces_the_last_but_no_real_match(mina):
    match = wasted_wild(mina)
    first, second = retry(mina, match).url, retry(mina, match).url
    assert first != second == live_match(mina).get_absolute_url()
    left(live_match(mina))
    real = tables.deal(mina, member("ren"), mode="duel")
    assert retry(mina, match).url == real.get_absolute_url()


def test_another_try_starts_only_at_ones_own_turn_and_within_a_limit(mina):
    match = wasted_wild(mina)
    assert [retry(mina, match, version).status_code for version in (1, 2, 10**30)] == [404] * 3
    for _try in range(limits.RETRIES.count - 3):
        limits.RETRIES.take(mina.pk)
    assert retry(mina, match).status_code == 429
