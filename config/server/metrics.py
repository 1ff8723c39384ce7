"""Prometheus metrics, on a port of their own so that the public site never serves them."""

from argparse import ArgumentTypeError
from math import nan

from django.core.management import CommandError
from django.db import Error, connection
from prometheus_client import Gauge, start_http_server

from accounts.auth.sockets import open_sockets
from gameplay.matches import uptime
from gameplay.models import Match


def address(text: str) -> tuple[str, int]:
    host, _colon, port = text.rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise ArgumentTypeError("give PORT or HOST:PORT")
    return host.strip("[]") or "127.0.0.1", int(port)


def expose(host: str, port: int) -> None:
    Gauge("uno_sockets", "Sockets open in this process").set_function(_sockets)
    Gauge("uno_live_matches", "Live matches on the whole site").set_function(_live_matches)
    Gauge("uno_clock_running", "1 while the site's clock task runs").set_function(_clock_running)
    try:
        start_http_server(port, host)
    except OSError as error:
        raise CommandError(f"Cannot serve metrics on {host} port {port}: {error.strerror}.") from None


def _sockets() -> float:
    return sum(map(len, list(open_sockets.values())))


def _clock_running() -> float:
    return uptime.current().clock_running


def _live_matches() -> float:
    try:
        return Match.objects.filter(due_at__isnull=False).count()
    except Error:
        return nan
    finally:
        # Each scrape has a thread of its own.
        connection.close()
