import pytest
from django.core.cache import cache

from bench.harness.tables import moments, pass_time, send, tick
from economy.ledger import books
from gameplay.matches import store, uptime
from gameplay.matches.sweep import sweep


@pytest.fixture
def under_way(duel, clock):
    """Seat 1 has had the turn since 2 s, and it is now 8 s."""
    pass_time(clock, 2)
    send(duel, 0, "play", "red-1")
    pass_time(clock, 6)
    return duel


def assert_set_back(match, clock):
    snapshot = store.load(match.pk)
    assert moments(match, "timed_out") == []
    assert round(clock.wall() * 1000) - snapshot.origin == 2000
    assert (snapshot.game.turn, snapshot.game.deadline) == (1, 12_000)


@pytest.mark.parametrize("seconds", [5.1, 60, 590])
def test_silence_sets_the_match_back_to_its_last_step(under_way, clock, seconds):
    clock.advance(seconds)
    tick()
    assert_set_back(under_way, clock)
    pass_time(clock, 10)
    assert (moments(under_way, "resumed"), moments(under_way, "timed_out")) == ([2000], [12_000])


def test_a_restart_counts_however_short_it_was(under_way, clock):
    cache.clear()
    clock.advance(0.5)
    tick()
    assert_set_back(under_way, clock)


def test_nobody_times_out_while_every_web_process_is_silent(under_way, clock):
    for _second in range(30):
        clock.advance(1)
        sweep()
    tick()
    assert_set_back(under_way, clock)


def test_a_short_silence_is_no_outage(under_way, clock):
    clock.advance(4.9)
    tick()
    assert (moments(under_way, "resumed"), moments(under_way, "timed_out")) == ([], [12_000])


def test_a_late_move_counts_while_the_clock_task_is_silent(under_way, clock):
    for _second in range(7):
        clock.advance(1)
        uptime.pulse("web")
    assert send(under_way, 1, "play", "red-6") is None
    assert moments(under_way, "played") == [2000, 2000]


def test_a_deadline_found_long_overdue_is_an_outage(under_way, clock):
    for _second in range(10):
        clock.advance(1)
        uptime.pulse("web")
        uptime.pulse("clock")
    tick()
    assert_set_back(under_way, clock)


@pytest.mark.parametrize("seconds", [-86_400, -30, 4.5, 86_400])
def test_a_jump_of_the_system_clock_costs_no_turn_and_voids_nothing(under_way, clock, seconds):
    clock.jump(seconds)
    tick()
    assert_set_back(under_way, clock)


def test_after_ten_minutes_the_match_is_void_and_refunded(under_way, pair, clock):
    clock.advance(601)
    tick()
    under_way.refresh_from_db()
    assert under_way.status == "void"
    assert [books.balance(user) for user in pair] == [500, 500]
    assert send(under_way, 1, "draw") == "match_over"


def test_healthz_names_a_stopped_clock(pair, clock, client):
    assert client.get("/healthz").status_code == 200
    clock.advance(6)
    response = client.get("/healthz")
    assert (response.status_code, b"clock" in response.content) == (503, True)


@pytest.mark.parametrize(("how", "void"), [("advance", True), ("jump", False)])
def test_a_command_that_beats_the_first_sweep_neither_revives_nor_voids(under_way, clock, how, void):
    getattr(clock, how)(3600)
    assert send(under_way, 1, "draw") == "not_saved"
    tick()
    assert store.load(under_way.pk).void is void
