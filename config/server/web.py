"""Daphne, and the chores that run beside the sockets."""

import asyncio
import gc
import resource
from collections.abc import Callable
from contextlib import suppress

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from django.core.signals import request_finished
from django.db import connection

from accounts.identity import sockets
from accounts.social import presence
from config.asgi import application
from config.compat.daphne import LARGEST_FRAME, WatchfulServer
from core.background import repeat, spawn
from gameplay import consumers
from gameplay.matches import uptime

BACKLOG = 1024
OPEN_FILES = 65_536
# Young objects in lots small enough not to hold up a move; all objects seldom, since that does.
COLLECTOR_THRESHOLDS = (5000, 2, 100)


def run(*, host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""

    def started() -> None:
        spawn(repeat(_pulse, seconds=uptime.WEB_PULSE_SECONDS))
        # Only Redis loses announcements as a matter of course, and a look at every socket is not free.
        spawn(repeat(consumers.resync, seconds=1 if settings.REDIS_URL else 5))
        spawn(repeat(presence.refresh_connected, seconds=15))
        spawn(repeat(sockets.close_lapsed, seconds=30))
        on_ready()

    _allow_many_sockets()
    _keep_sqlite_open()
    _calm_the_collector()
    WatchfulServer(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=lambda: twisted_loop.call_soon(started),
    ).run()


async def _pulse() -> None:
    await asyncio.to_thread(uptime.pulse, "web")


def _keep_sqlite_open() -> None:
    """For the thread that serves the sockets, which would otherwise read the schema again for each call."""
    if connection.vendor == "sqlite":
        connection.settings_dict["CONN_MAX_AGE"] = None
        # A request's thread ends with the request.
        request_finished.connect(lambda **_: connection.close(), weak=False)


def _calm_the_collector() -> None:
    # What is loaded by now stays for good, and a move's objects die by their counts: neither needs a pause.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECTOR_THRESHOLDS)


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
