"""Where the site listens, and how others reach it."""

import errno
import ipaddress
import socket

import psutil
from django.conf import settings
from django.core.management import CommandError

from config import environment

EVERY_INTERFACE = ("0.0.0.0", "::")
# Any IPv4 address, and any name on the home network. No domain that a stranger could register ends in these.
ANY_HOME_HOST = [".local", *(f".{last}" for last in range(256))]


def claim(host: str, port: int) -> None:
    """Daphne would only log a taken port and then wait for ever."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None


def url(host: str, port: int) -> str:
    return f"http://{_in_url('127.0.0.1' if host in EVERY_INTERFACE else host)}:{port}"


def open_to_network(host: str, port: int) -> str:
    """Lets the site answer at the addresses it listens on. Returns the one for phones, if there is one."""
    addresses = _network_addresses() if host in EVERY_INTERFACE else [host]
    if not environment.text("UNO_ALLOWED_HOSTS"):
        name = socket.gethostname()
        settings.ALLOWED_HOSTS += [*map(_in_url, [host, *addresses]), name, f"{name}.local"]
        # A container cannot know its host's address. But a reset link must not lead wherever its asker says.
        if settings.UNO_CONTAINER and not (settings.UNO_PUBLIC_URL or settings.EMAIL_URL):
            settings.ALLOWED_HOSTS += ANY_HOME_HOST
    outside = [] if settings.UNO_CONTAINER else [each for each in addresses if not _is_loopback(each)]
    settings.UNO_LAN_URL = for_phones = url(outside[0], port) if outside else ""
    return for_phones


def _network_addresses() -> list[str]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    # Home routers hand out 192.168 and 10; containers and tunnels mostly take the other ranges.
    return sorted(
        found, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."))
    )


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
