"""Believes X-Forwarded-For and X-Forwarded-Proto only from UNO_TRUSTED_PROXIES, for pages and sockets."""

from collections.abc import Callable, Coroutine
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Coroutine[Any, Any, None]]

SCHEMES = {"http": {"http": "http", "https": "https"}, "websocket": {"http": "ws", "https": "wss"}}


def behind_proxies(application: Application) -> Application:
    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        await application(forwarded(scope) if settings.UNO_TRUSTED_PROXIES else scope, receive, send)

    return middleware


def forwarded(scope: Scope) -> Scope:
    client = address_in(scope["client"][0]) if scope.get("client") else None
    if client is None or not is_trusted(client):
        return scope
    # Each proxy appends its peer. Whatever stands before the last untrusted one is that visitor's own word.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        if not is_trusted(client) or (earlier := address_in(hop)) is None:
            break
        client = earlier
    changes: Scope = {"client": [str(client), 0]}
    if scheme := SCHEMES[scope["type"]].get(_values(scope, b"x-forwarded-proto")[-1]):
        changes["scheme"] = scheme
    return scope | changes


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [each.strip() for each in joined.decode("latin-1").lower().split(",")]


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.UNO_TRUSTED_PROXIES)
