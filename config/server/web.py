"""Daphne, and the chores that run beside the sockets."""

import asyncio
import gc
import resource
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.core.signals import request_finished
from django.db import connection

from accounts import presence
from accounts.common import limits, sockets
from accounts.common.background import repeat, spawn
from config.asgi import application
from gameplay import consumers
from gameplay.matches import uptime

BACKLOG = 1024
OPEN_FILES = 65_536
# Above our own limit, so that a message a little too large gets a reason rather than a cut line.
LARGEST_FRAME = 32 * limits.SOCKET_MESSAGE_BYTES
LARGEST_BODY = 4 * limits.REQUEST_BODY_BYTES
SEND_BUFFER_BYTES = 64 * 1024
STALL_SECONDS = 5
COLLECT_AFTER_OBJECTS = 10_000
TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class StallGuard:
    """Twisted pauses a transport's producer while its peer is behind. One that stays behind is cut off."""

    __slots__ = ("_timer", "_transport")

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._timer: asyncio.TimerHandle | None = None

    def pauseProducing(self) -> None:
        self._timer = self._timer or twisted_loop.call_later(STALL_SECONDS, self._transport.abortConnection)

    def resumeProducing(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    stopProducing = resumeProducing


class WatchfulServer(Server):  # type: ignore[misc]
    """Daphne alone would buffer without limit: for a client that never reads, and for an endless body."""

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            transport = protocol.transport
            transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            transport.unregisterProducer()
            transport.registerProducer(StallGuard(transport), streaming=True)
        elif isinstance(protocol, WebRequest):
            _limit_body(protocol)


def _limit_body(request: Any) -> None:
    # Twisted spools a whole body to disk before Django can refuse it, and daphne fixes the request's class.
    def keep(chunk: bytes) -> None:
        if request.content.tell() + len(chunk) <= LARGEST_BODY:
            request.content.write(chunk)
        elif not request.transport.disconnecting:
            request.requestReceived = lambda *_: None
            request.transport.write(TOO_LARGE)
            request.loseConnection()

    request.handleContentChunk = keep


def run(*, host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""

    def started() -> None:
        spawn(repeat(_pulse, seconds=uptime.WEB_PULSE_SECONDS))
        spawn(repeat(consumers.resync, seconds=1))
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
    gc.set_threshold(COLLECT_AFTER_OBJECTS)


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
