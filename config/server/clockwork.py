"""Celery's worker and beat, each in a thread of this process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService, Scheduler

from config.celery import app

WORKER_THREADS = 4
STOP_SECONDS = 3


class SteadyScheduler(Scheduler):
    """Keeps nothing on disk, and does not wait for a system clock that was set back to catch up."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = app.now()
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > now:
                entry.last_run_at = now
                self._heap = None
        return super().tick(*args, **kwargs)


@contextmanager
def beat() -> Iterator[None]:
    service: Any = EmbeddedService(app, thread=True, scheduler_cls=SteadyScheduler)
    service.start()
    try:
        yield
    finally:
        service.service.stop()
        service.join(STOP_SECONDS)


@contextmanager
def worker() -> Iterator[None]:
    # Celery closes the database pool around each task under prefork, but not under threads.
    controller: Any = app.WorkController(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        use_eventloop=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    threading.Thread(target=controller.start, name="worker", daemon=True).start()
    try:
        yield
    finally:
        # A sweep under way finishes before the interpreter exits; nothing else needs to.
        controller.pool.executor.shutdown(wait=True, cancel_futures=True)
