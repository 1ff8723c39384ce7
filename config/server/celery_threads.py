"""Celery's worker and beat, each in a thread of this process."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from celery.beat import Service

from config.celery import app
from config.compat.celery import EagerConsumer, SteadyScheduler, stop_without_the_broker

logger = logging.getLogger(__name__)

WORKER_THREADS = 4


def beat() -> AbstractContextManager[None]:
    app.loader.import_default_modules()
    service: Any = Service(app, scheduler_cls=SteadyScheduler)  # type: ignore[arg-type]
    return _vital_thread("beat", service.start, stop=service.stop)


def worker() -> AbstractContextManager[None]:
    # Celery closes the database pool around each task under prefork, but not under threads.
    controller: Any = app.WorkController(
        pool_cls="threads",
        consumer_cls=EagerConsumer,
        concurrency=WORKER_THREADS,
        use_eventloop=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    return _vital_thread("worker", controller.start, stop=partial(stop_without_the_broker, controller))


@contextmanager
def _vital_thread(name: str, work: Callable[[], None], *, stop: Callable[[], None]) -> Iterator[None]:
    """If it ends unasked, so does the process: a supervisor cannot restart what only looks alive."""
    stopping = threading.Event()

    def run() -> None:
        try:
            work()
        except Exception:
            logger.exception("The %s failed", name)
        finally:
            if not stopping.is_set():
                logger.critical("The %s has stopped, so this process exits.", name)
                os._exit(1)

    threading.Thread(target=run, name=name, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        stop()
