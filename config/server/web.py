"""Daphne, and the chores that run beside the sockets."""

import asyncio
import resource
from collections.abc import Callable
from contextlib import suppress

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from accounts import presence
from accounts.common import limits, sockets
from accounts.common.background import repeat, spawn
from gameplay import consumers
from gameplay.matches import uptime

BACKLOG = 1024
OPEN_FILES = 65_536
# Above our own limit, so that a message a little too large gets a reason rather than a cut line.
LARGEST_FRAME = 32 * limits.SOCKET_MESSAGE_BYTES


def run(*, host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""
    from config.asgi import application

    def started() -> None:
        spawn(repeat(_pulse, seconds=uptime.WEB_PULSE_SECONDS))
        spawn(repeat(consumers.resync, seconds=1))
        spawn(repeat(presence.refresh_connected, seconds=15))
        spawn(repeat(sockets.close_lapsed, seconds=30))
        on_ready()

    _allow_many_sockets()
    Server(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=lambda: twisted_loop.call_soon(started),
    ).run()


async def _pulse() -> None:
    await asyncio.to_thread(uptime.pulse, "web")


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
