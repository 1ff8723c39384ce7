"""The web role as `serve` runs it: under daphne, with our guards, in a process tuned for many sockets."""

import gc
from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.db import connection

from config.compat.daphne import LARGEST_FRAME, WatchfulServer
from config.server.web_role import WebRole
from config.traffic.proxies import Application

BACKLOG = 4096
# Young objects in lots small enough not to hold up a move; all objects seldom, since that does.
COLLECTOR_THRESHOLDS = (5000, 2, 100)


def run(
    application: WebRole, site: Application, *, host: str, port: int, on_ready: Callable[[], None]
) -> None:
    """`site` is what `application.prepare` returned. Returns after SIGINT or SIGTERM."""

    def started() -> None:
        application.begin(site)
        on_ready()

    # Each page and each call from a socket would otherwise open the file and read its schema again.
    if connection.vendor == "sqlite":
        connection.settings_dict["CONN_MAX_AGE"] = None
    # What is loaded by now stays for good, and a move's objects die by their counts: neither needs a pause.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    WatchfulServer(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=lambda: twisted_loop.call_soon(started),
    ).run()
    # Python would spend seconds of a restart on collecting what thousands of sockets have left.
    gc.freeze()
