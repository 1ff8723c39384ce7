"""Settings that can each be read, but do not work together."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection

from config import environment


def check_settings(**_: Any) -> list[checks.CheckMessage]:
    return [*_conflicts(), *_misspelt()]


def _conflicts() -> Iterator[checks.CheckMessage]:
    if settings.SECURE_SSL_REDIRECT and not settings.UNO_TRUSTED_PROXIES:
        yield checks.Error(
            "UNO_PUBLIC_URL is HTTPS, but no proxy is trusted, so every page would redirect to itself.",
            hint="Set UNO_TRUSTED_PROXIES to the address of the proxy that ends HTTPS, such as 127.0.0.1.",
            id="uno.E001",
        )
    if any(network.prefixlen == 0 for network in settings.UNO_TRUSTED_PROXIES):
        yield checks.Warning(
            "UNO_TRUSTED_PROXIES trusts everyone, so whoever reaches a web process can dodge the limits.",
            hint="Name only the proxy's address or network.",
            id="uno.W001",
        )
    if settings.REDIS_URL and connection.vendor == "sqlite":
        yield checks.Error(
            "REDIS_URL is set, but the database is SQLite, which only one process can serve.",
            hint="Set DATABASE_URL to a PostgreSQL database, or unset REDIS_URL.",
            id="uno.E002",
        )
    if settings.DEBUG and settings.UNO_PUBLIC_URL:
        yield checks.Error(
            "UNO_DEBUG is on for a public site. Its error pages would show hidden cards and settings.",
            hint="Unset UNO_DEBUG or UNO_PUBLIC_URL.",
            id="uno.E003",
        )
    if any("/" in host or host.rpartition(":")[2].isdecimal() for host in settings.ALLOWED_HOSTS):
        yield checks.Error(
            "UNO_ALLOWED_HOSTS holds a scheme or a port, so that entry would never match.",
            hint="Give names alone, such as uno.example.org.",
            id="uno.E004",
        )


def _misspelt() -> Iterator[checks.CheckMessage]:
    for name in sorted(os.environ.keys() - environment.known):
        if name.startswith("UNO_"):
            near = get_close_matches(name, environment.known, n=1)
            hint = f"Did you mean {near[0]}?" if near else None
            yield checks.Warning(f"{name} is not a setting, and is ignored.", hint=hint, id="uno.W002")
