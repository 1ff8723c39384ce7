import time
from functools import partial

import pytest

from bench.harness.people import member
from bench.harness.tables import deal, moments, pass_time, rig, send
from core import clock as site_clock
from economy.ledger import books
from gameplay.engine import RULE_NAMES, Clocks, Command, Rules
from gameplay.matches import store, uptime, wrap_up
from gameplay.matches import sweep as sweeping
from gameplay.matches.commit import commit
from gameplay.matches.orders import Order
from gameplay.matches.sweep import sweep


def test_a_turn_times_out_at_its_deadline_however_late_the_sweep(duel, clock):
    pass_time(clock, 9.999)
    assert moments(duel, "timed_out") == []
    pass_time(clock, 2, stride=2)
    assert moments(duel, "timed_out") == [10_000]
    assert store.load(duel.pk).game.deadline == 20_000


def test_a_late_command_is_refused_after_the_time_out_that_it_finds(duel, clock):
    pass_time(clock, 9.5)
    clock.advance(0.5)
    assert send(duel, 0, "play", "red-1") == "stale"
    assert moments(duel, "timed_out") == [10_000]


def test_a_command_in_the_countdown_counts_as_made_at_zero(pair):
    match = rig(deal(*pair), "red-1 red-2 red-3", "red-6")
    assert send(match, 0, "play", "red-1") is None
    assert moments(match, "played") == [0]


def test_bots_wait_for_the_countdown_and_then_pause(pair, clock):
    match = rig(deal("normal", pair[0]), "red-1 red-2 red-3", "red-6")
    pass_time(clock, 3, stride=0.2)
    assert moments(match, "played") == []
    pass_time(clock, 6, stride=0.2)
    assert len(moments(match, "played")) == 1


def test_a_slow_bot_still_beats_its_deadline(pair, clock, settings):
    settings.UNO_BOT_DELAY_SECONDS = 500
    match = rig(deal("normal", pair[0]), "red-1 red-2 red-3", "red-6")
    pass_time(clock, 13)
    assert (len(moments(match, "played")), moments(match, "timed_out")) == (1, [])


def test_a_bot_catches_after_a_human_moment(pair, clock, settings):
    match = rig(deal(*pair, *["hard"] * 6), "red-1 red-2", *["blue-9 blue-8"] * 7)
    send(match, 0, "play", "red-1")
    pass_time(clock, 9, stride=0.2)
    (caught_at,) = moments(match, "caught")
    assert caught_at >= 500


def test_two_time_outs_in_a_row_hand_the_seat_to_the_autopilot(duel, clock):
    pass_time(clock, 29)
    assert [state.autopilot for state in store.load(duel.pk).seat_states] == [False, False]
    pass_time(clock, 1)
    assert [state.autopilot for state in store.load(duel.pk).seat_states] == [True, False]


def test_a_move_between_two_time_outs_keeps_the_seat(duel, clock):
    pass_time(clock, 20)
    send(duel, 0, "draw")
    pass_time(clock, 20)
    assert [state.autopilot for state in store.load(duel.pk).seat_states] == [False, True]


@pytest.mark.parametrize(
    ("command", "autopilot"), [(["back"], False), (["play", "red-1"], False), (["keep"], True)]
)
def test_the_owner_takes_the_seat_back_by_any_accepted_command(duel, command, autopilot):
    send(duel, 0, "leave")
    send(duel, 0, *command)
    assert store.load(duel.pk).seat_states[0].autopilot is autopilot


def test_a_leaver_is_scored_but_gets_no_bonus(duel, pair, clock):
    rig(duel, "red-1", "red-6 red-7")
    send(duel, 0, "leave")
    pass_time(clock, 9)
    assert store.load(duel.pk).result[0] == (1, 0, 36, 0)
    assert books.balance(pair[0]) == 518


def test_leaving_practice_ends_it(pair):
    match = deal(pair[0], "easy", "easy", "easy", mode="practice")
    send(match, 0, "leave")
    match.refresh_from_db()
    assert (match.status, match.seats.filter(live=True).count()) == ("over", 0)


def test_a_match_ends_at_four_minutes(duel, clock):
    while not (game := store.load(duel.pk).game).over:
        send(duel, game.turn, "draw")
        pass_time(clock, 4.5, stride=4.5)
    assert (moments(duel, "ended"), moments(duel, "timed_out")) == ([240_000], [])


def test_a_room_may_lengthen_the_clocks(pair, clock):
    match = deal(*pair, clocks=Clocks.of(turn_seconds=20, match_minutes=8))
    pass_time(clock, 24, stride=4)
    assert moments(match, "timed_out") == [20_000]


@pytest.mark.parametrize("rules", [Rules(), Rules.named(set(RULE_NAMES) - {"play_on"})])
def test_a_deserted_match_plays_itself_to_the_end(pair, clock, rules):
    match = deal(*pair, "normal", "hard", rules=rules)
    pass_time(clock, 244, stride=2)
    assert store.load(match.pk).over
    assert not match.seats.filter(rank=None).exists()


def test_an_idle_sweep_is_one_query(pair, django_assert_num_queries):
    with django_assert_num_queries(1):
        sweep()
    with django_assert_num_queries(1):
        wrap_up.sweep()


def test_a_move_that_arrived_in_time_counts_though_it_waited_past_the_deadline(duel, clock):
    pass_time(clock, 8)
    order = Order(duel.pk, site_clock.now_ms(), 0, Command("play", "red-1"), 1)
    clock.advance(3)
    assert commit([order])[0].refused is None
    assert (moments(duel, "played"), moments(duel, "timed_out")) == ([9999], [])


@pytest.fixture
def six_due(pair, clock, monkeypatch):
    """Matches whose first turn has run out, which a worker takes two at a time."""
    monkeypatch.setattr(sweeping, "BATCH", 2)
    matches = [deal(member(f"player{number}"), member(f"rival{number}")).pk for number in range(6)]
    pass_time(clock, 12.5)
    clock.advance(0.5)
    uptime.pulse("web")
    return matches


def test_a_worker_that_finds_another_at_work_takes_only_the_other_matches(six_due, monkeypatch):
    batches = []

    def commit_slowly(orders):
        batches.append([order.match_id for order in orders])
        if len(batches) == 1:
            sweep()
        return commit(orders)

    monkeypatch.setattr(sweeping, "commit", commit_slowly)
    sweep()
    assert sorted(each for batch in batches for each in batch) == six_due
    assert [moments(match, "timed_out") for match in six_due] == [[10_000]] * 6


def test_a_frozen_worker_holds_up_only_its_batch_and_only_until_its_claim_ends(six_due, monkeypatch):
    done = []

    def freeze(orders):
        monkeypatch.setattr(sweeping, "commit", commit)
        for seconds in (0, sweeping.CLAIM_SECONDS):
            # The cache keeps its own time.
            monkeypatch.setattr(time, "time", partial(float, time.time() + seconds))
            sweep()
            done.append(sum(bool(moments(match, "timed_out")) for match in six_due))
        return commit(orders)

    monkeypatch.setattr(sweeping, "commit", freeze)
    sweep()
    assert done == [4, 6]
    assert [moments(match, "timed_out") for match in six_due] == [[10_000]] * 6
