from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError

from bench.harness import people, tables
from config.celery import app
from config.compat.celery import SteadyScheduler
from gameplay import tasks
from gameplay.matches import sweep


def test_the_beat_sleeps_between_sweeps_rather_than_spinning(monkeypatch):
    now = [start := datetime(2030, 1, 1, 12, tzinfo=UTC)]
    sent = []
    monkeypatch.setattr(app, "now", lambda: now[0])
    monkeypatch.setattr(SteadyScheduler, "apply_entry", lambda _self, entry, **_: sent.append(entry.name))
    scheduler = SteadyScheduler(app)

    # Each tick takes a tenth of a millisecond, and a spinning beat would use these up within a second.
    for _tick in range(200):
        now[0] += timedelta(seconds=max(scheduler.tick(), 0) + 0.0001)

    seconds = (now[0] - start).total_seconds()
    assert seconds > 10
    assert sent.count("matches") == pytest.approx(seconds * 5, abs=2)


def test_a_task_is_skipped_while_its_last_run_is_still_going(monkeypatch):
    runs = []
    monkeypatch.setattr(sweep, "sweep", lambda: runs.append(tasks.sweep()))

    tasks.sweep()
    tasks.sweep()

    assert len(runs) == 2


@pytest.mark.django_db(transaction=True)
def test_even_a_brief_failure_of_the_database_at_a_deadline_costs_no_turn(clock, monkeypatch, caplog):
    tables.tick()
    match = tables.deal(people.member("mina"), people.member("joon"))
    tables.pass_time(clock, 12)
    with monkeypatch.context() as broken:
        broken.setattr(sweep, "_live", lambda _: tables.fail(error=OperationalError))
        tasks.sweep()

    tables.pass_time(clock, 2)

    assert (tables.moments(match, "resumed"), tables.moments(match, "timed_out")) == ([0], [])
    assert "will run again: on purpose" in caplog.text
