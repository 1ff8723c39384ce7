"""Where Celery's beat and worker must differ from their defaults to keep a game's clocks."""

import logging
from typing import Any

from celery.beat import Scheduler
from celery.worker.consumer import Consumer
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from config.celery import app

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.5
LONGEST_QUEUE = 100


class SteadyScheduler(Scheduler):
    """Keeps nothing on disk, and does not wait for a system clock that was set back to catch up."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = app.now()
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > now:
                entry.last_run_at = now
                self._heap = None
        return super().tick(*args, **kwargs)

    def adjust(self, n: Any, drift: float = 0) -> Any:
        # Celery wakes 10 ms early and spins until the task is due: 3% of a core, at five sweeps a second.
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            app.tasks[entry.task].apply_async(producer=producer, retry=False, **entry.options)
            if settings.REDIS_URL:
                # With no worker to discard them, expired sweeps would fill Redis.
                producer.channel.client.ltrim(app.conf.task_default_queue, 0, LONGEST_QUEUE - 1)
        except (OperationalError, RedisError) as error:
            logger.error("The beat cannot reach Redis: %s", error)

    def _ensure_connected(self) -> Any:
        return _connected(self.connection)


class EagerConsumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        return _connected(conn)


def stop_without_the_broker(controller: Any) -> None:
    """Celery's own stop waits on the broker. Only a sweep under way is worth waiting for."""
    controller.pool.on_apply = lambda *_, **__: None
    controller.pool.executor.shutdown(wait=True, cancel_futures=True)


def _connected(connection: Any) -> Any:
    # Celery would wait longer after each failure, up to 30 s, and the clocks with it.
    return connection.ensure_connection(
        lambda error, _wait: logger.error("Redis cannot be reached: %s", error),
        interval_start=RECONNECT_SECONDS,
        interval_step=0,
        interval_max=RECONNECT_SECONDS,
    )
