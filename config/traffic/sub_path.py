"""What a site under a path needs, beside its routes, to share a host with other sites."""

import re
from typing import Any

from django.conf import settings

from config.traffic.proxies import Application, Scope

Headers = list[tuple[bytes, bytes]]

COOKIE_FOR_THE_WHOLE_HOST = re.compile(rb"; Path=/(?=;|$)")


def within_site(path: str) -> str:
    return path.removeprefix(settings.UNO_SUB_PATH)


def under_sub_path(application: Application) -> Application:
    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        # The routes hold the path already. And daphne would take this from any visitor's header.
        scope = scope | {"root_path": ""}
        if not settings.UNO_SUB_PATH:
            await application(scope, receive, send)
            return

        async def send_inside(event: dict[str, Any]) -> None:
            if event["type"] == "http.response.start":
                event = event | {"headers": [_kept_inside(*header) for header in event["headers"]]}
            await send(event)

        # A supervisor asks each web process directly, and need not know the path.
        if scope["path"] == "/healthz":
            scope["path"] = f"{settings.UNO_SUB_PATH}/healthz"
        scope["headers"] = _own_cookies_last(scope["headers"])
        await application(scope, receive, send_inside)

    return middleware


def _own_cookies_last(headers: Headers) -> Headers:
    """The host's main site may have a `sessionid` too. Browsers send ours first; Django keeps the last."""
    cookies = [each.strip() for name, value in headers if name == b"cookie" for each in value.split(b";")]
    others = [header for header in headers if header[0] != b"cookie"]
    return [*others, (b"cookie", b"; ".join(reversed(cookies)))] if cookies else others


def _kept_inside(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """Django has no setting for the messages' cookie, nor for where its views go when they know no better."""
    home = f"{settings.UNO_SUB_PATH}/".encode()
    if name.lower() == b"set-cookie":
        return name, COOKIE_FOR_THE_WHOLE_HOST.sub(b"; Path=" + home, value)
    return name, home if (name.lower(), value) == (b"location", b"/") else value
