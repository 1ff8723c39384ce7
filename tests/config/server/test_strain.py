import asyncio

import pytest

from config.server import open_files
from config.server.strain import FEWEST_PEOPLE, Strain
from core import crowding
from gameplay.matches import submit
from gameplay.matches.orders import Order


def is_full_after(*lateness, wait=0, people=FEWEST_PEOPLE):
    strain = Strain()
    for seconds in lateness:
        strain.measure(seconds, wait=wait, people=people)
    crowding.share()
    return crowding.is_full()


def test_a_loop_that_keeps_running_late_makes_the_site_full_for_a_moment(clock):
    assert is_full_after(*[0.1] * 10)
    clock.advance(crowding.FULL_FOR_MS / 1000)
    assert not crowding.is_full()


@pytest.mark.parametrize(("wait", "full"), [(0.1, False), (1, True)])
def test_so_do_moves_that_queue_for_the_database_while_the_loop_is_idle(wait, full):
    assert is_full_after(*[0] * 30, wait=wait) is full


def test_the_wait_is_that_of_the_earliest_move_that_is_not_saved_yet(clock, monkeypatch):
    async def waits():
        saved = asyncio.Event()
        monkeypatch.setattr(submit._batches, "ask", lambda _order: saved.wait())
        moves = []
        for match_id in (1, 2):
            moves.append(asyncio.create_task(submit.submit(Order(match_id, 0))))
            await asyncio.sleep(0)
            clock.advance(1)
        before = submit.longest_wait()
        saved.set()
        await asyncio.gather(*moves)
        return before, submit.longest_wait()

    assert asyncio.run(waits()) == (2, 0)


def test_one_long_pause_or_a_slow_machine_with_few_people_does_not():
    assert not is_full_after(0, 5, 0)
    assert not is_full_after(*[0.1] * 50, people=FEWEST_PEOPLE - 1)


@pytest.mark.parametrize(("people", "full"), [(85, False), (86, True)])
def test_a_site_that_is_running_out_of_files_is_full(monkeypatch, people, full):
    monkeypatch.setattr(open_files.resource, "getrlimit", lambda _kind: (256, 256))
    assert is_full_after(0, people=people) is full


def test_a_system_clock_that_is_set_back_does_not_leave_the_site_full(clock):
    assert is_full_after(*[0.1] * 10)
    clock.jump(-3600)
    assert not crowding.is_full()
