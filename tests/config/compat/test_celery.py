import threading
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import redis
from celery.concurrency.thread import TaskPool
from kombu import Connection
from kombu.transport.memory import Transport

from config.celery import app
from config.compat import celery as compat
from deploy.stack import services
from tests.processes.people import needs_services


def test_the_beat_goes_straight_on_when_the_system_clock_is_set_back(monkeypatch):
    now, sent = [datetime(2030, 1, 1, 12, tzinfo=UTC)], []
    monkeypatch.setattr(app, "now", lambda: now[0])
    scheduler = compat.SteadyScheduler(app)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, **_: sent.append(entry.name))
    scheduler.tick()
    now[0] -= timedelta(hours=1)
    until = now[0] + timedelta(seconds=1.1)
    while now[0] < until:
        now[0] += timedelta(seconds=max(scheduler.tick(), 0) + 0.0001)
    assert sent.count("matches") == 5


@pytest.mark.parametrize(
    "connect",
    [
        lambda: compat.SteadyScheduler(app).producer,
        lambda: compat.EagerConsumer(None, app=app, pool=TaskPool(1), controller=Mock()).connect(),
    ],
    ids=["beat", "worker"],
)
def test_a_broker_that_is_away_is_tried_again_at_a_steady_pace(connect, monkeypatch, caplog):
    faults, slept, establish = [ConnectionError] * 5, [], Transport.establish_connection

    def fail_at_first(transport):
        if faults:
            raise faults.pop()
        return establish(transport)

    monkeypatch.setattr(app, "connection_for_read", lambda **_: Connection("memory://"))
    monkeypatch.setattr(app, "connection_for_write", lambda **_: Connection("memory://"))
    monkeypatch.setattr(Transport, "connection_errors", (ConnectionError,))
    monkeypatch.setattr(Transport, "establish_connection", fail_at_first)
    monkeypatch.setattr("kombu.utils.functional.sleep", slept.append)
    connect()
    assert (sum(slept), caplog.text.count("Redis cannot be reached")) == (5 * compat.RECONNECT_SECONDS, 5)


def test_a_worker_that_stops_finishes_its_sweep_and_takes_no_other():
    pool, begun, done = TaskPool(1), threading.Event(), []

    def sweep():
        begun.set()
        threading.Event().wait(0.05)
        done.append("under way")

    pool.apply_async(sweep, callback=lambda _: None)
    begun.wait(10)
    compat.stop_without_the_broker(SimpleNamespace(pool=pool))
    pool.apply_async(done.append, ["late"])
    assert done == ["under way"]


@pytest.mark.processes
@needs_services
def test_with_no_worker_the_queue_in_redis_stays_short(tmp_path, settings):
    server = services.redis(tmp_path)
    server.start()
    try:
        settings.REDIS_URL = f"redis://127.0.0.1:{server.port}/0"
        app.loader.import_default_modules()
        scheduler = compat.SteadyScheduler(app)
        with Connection(settings.REDIS_URL) as broker, redis.Redis.from_url(settings.REDIS_URL) as observer:
            producer = app.amqp.Producer(broker)
            for _sweep in range(compat.LONGEST_QUEUE + 5):
                scheduler.apply_entry(scheduler.schedule["matches"], producer)
            assert observer.llen(app.conf.task_default_queue) == compat.LONGEST_QUEUE
    finally:
        server.stop()
