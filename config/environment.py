"""Reads settings from the environment, and names the variable when one cannot be read."""

import math
import os
import re
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
YES, NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
# It is spelt the same in an address, a cookie and a route.
PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[1-9][0-9]{0,4})?")

# Every variable that was asked for, so that a system check can spot a misspelt one.
known: set[str] = set()


def text(name: str, default: str = "") -> str:
    known.add(name)
    return os.environ.get(name, "").strip() or default


def read(name: str, parse: Callable[[str], T], default: str = "") -> T:
    """A wrong value is not shown: it may hold a password."""
    try:
        return parse(text(name, default))
    except (ValueError, LookupError, OSError, RuntimeError, ImproperlyConfigured):
        raise ImproperlyConfigured(f"{name} must be {EXPECTED[parse]}.") from None


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    if (value := text(name, choices[0]).lower()) not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}.")
    return value


def all_or_none(*names: str) -> list[str]:
    """Variables that work only together."""
    given, missing = ([name for name in names if bool(text(name)) == is_set] for is_set in (True, False))
    if given and missing:
        raise ImproperlyConfigured(f"{missing[0]} must be set, since {given[0]} is.")
    return [text(name) for name in given]


def switch(value: str) -> bool:
    _require(value.lower() in (*YES, *NO))
    return value.lower() in YES


def seconds(value: str) -> float:
    _require(math.isfinite(number := float(value)) and number >= 0)
    return number


def count(value: str) -> int:
    _require(int(value) >= 1)
    return int(value)


def folder_or_off(value: str) -> Path | None:
    if value.lower() == "off":
        return None
    _require((path := Path(value).expanduser()).is_absolute())
    return path


def pool_size(value: str) -> int:
    # One connection is kept for committing moves.
    _require(int(value) >= 2)
    return int(value)


def time_zone(value: str) -> str:
    return ZoneInfo(value).key


def words(value: str) -> list[str]:
    return value.replace(",", " ").split()


def hosts(value: str) -> list[str]:
    _require(all(HOST.fullmatch(each) for each in words(value.lower())))
    return words(value.lower())


def networks(value: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each, strict=False) for each in words(value)]


def site_url(value: str) -> tuple[str, str]:
    """Its origin, and its path without the last slash."""
    if not value:
        return "", ""
    parts = urlsplit(value)
    _require(parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
    _require(not (parts.query or parts.fragment or parts.username))
    _require(PLAIN_PATH.fullmatch(path := parts.path.rstrip("/")))
    return f"{parts.scheme}://{parts.netloc.lower()}", path


def issuer(value: str) -> str:
    parts = urlsplit(value)
    _require(parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
    return value.rstrip("/")


def redis_url(value: str) -> str:
    parts = urlsplit(value)
    _require(not value or (parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0))
    return value


def database(value: str) -> dict[str, Any]:
    if not value:
        return {}
    _require(urlsplit(value).scheme in environ.Env.DB_SCHEMES)
    config: dict[str, Any] = environ.Env.db_url_config(value)
    _require(config.get("ENGINE") in (SQLITE, POSTGRESQL) and config.get("NAME"))
    return config


def email(value: str) -> dict[str, Any]:
    config = dict(environ.Env.email_url_config(value))
    _require(config["EMAIL_HOST"] or not value.startswith("smtp"))
    # That port speaks TLS from the first byte, and would never answer a request to start it.
    if config["EMAIL_PORT"] == 465 and config.pop("EMAIL_USE_TLS", False):
        config["EMAIL_USE_SSL"] = True
    return config


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


EXPECTED: dict[Callable[[str], object], str] = {
    switch: "true or false",
    seconds: "a number of seconds, zero or more",
    count: "a whole number, at least 1",
    folder_or_off: "a folder's full path, such as /var/backups/together-uno, or off",
    pool_size: "a whole number, at least 2",
    time_zone: "a time zone's name, such as Asia/Seoul",
    hosts: "hosts with commas between them, such as push.example.org,push.example.net:8443",
    networks: "addresses or networks with commas between them, such as 127.0.0.1,10.0.0.0/8",
    site_url: "an address such as https://uno.example.org, or with a plain path such as /games/uno",
    issuer: "the provider's address, such as https://id.example.org/realms/club",
    redis_url: "an address such as redis://localhost:6379/0",
    database: "an address such as postgres://USER:PASSWORD@HOST:5432/NAME",
    email: "an address such as smtp+tls://USER:PASSWORD@HOST:587",
}
