import asyncio
import threading

import pytest
from channels.db import database_sync_to_async as in_db
from django.core.cache import cache
from django.db import OperationalError

from bench.harness.tables import fail, gather, moments, pass_time, rig, send, tick
from core import clock as site_clock
from economy.ledger import books
from gameplay.engine import Command
from gameplay.matches import commit, store, submit, uptime
from gameplay.matches.orders import Order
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
    gather(under_way)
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


@pytest.mark.parametrize("hand", ["red-6 red-7", "red-6"], ids=["a move", "the last card"])
def test_a_move_in_good_time_that_cannot_be_saved_costs_no_turn(under_way, clock, monkeypatch, hand):
    rig(under_way, "red-2 red-3", hand, turn=1)
    with monkeypatch.context() as full, pytest.raises(OperationalError):
        full.setattr(store, "write", lambda _: fail(error=OperationalError))
        send(under_way, 1, "play", "red-6")

    pass_time(clock, 5)

    assert (moments(under_way, "resumed"), moments(under_way, "timed_out")) == ([2000], [])
    assert send(under_way, 1, "play", "red-6") is None


def test_a_time_out_that_waited_behind_a_failing_write_is_worked_out_again(under_way, clock):
    class AfterAFailure:
        """The write lock, as a sweep gets it from a move that waited for the database and gave up."""

        def __enter__(self):
            monkeypatch.undo()
            clock.advance(3)
            with pytest.raises(OperationalError), uptime.minding_the_database():
                fail(error=OperationalError)

        def __exit__(self, *_):
            pass

    pass_time(clock, 3)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(commit, "_writing", AfterAFailure())
        pass_time(clock, 1)
    tick()

    assert_set_back(under_way, clock)


@pytest.mark.django_db(transaction=True)
async def test_the_clock_waits_for_a_command_that_came_in_time_and_is_still_in_line(under_way, clock):
    line_moves = threading.Event()
    submit.committer.submit(line_moves.wait, 30)
    order = Order(under_way.pk, site_clock.now_ms(), 1, Command("play", "red-6"), decision=2)
    receipt = asyncio.create_task(submit.submit(order))
    await asyncio.sleep(0)

    await in_db(pass_time)(clock, 5)
    line_moves.set()

    assert (await receipt).refused is None
    assert (await in_db(moments)(under_way, "timed_out"), commit.arrived) == ([], {})
