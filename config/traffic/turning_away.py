"""Answers to requests that never reach Django. They are made on the loop, so they must be cheap."""

import json
import secrets
from collections import deque
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from config.middleware import POLICY
from core import clock, memory
from core.refusals import Refusal
from core.requests import wants_json

# Each is told a time of its own, so that a crowd does not come back together. Saying no costs something too,
# so the more that are being turned away, the longer some are asked to stay away.
SOONEST_SECONDS, USUAL_LATEST_SECONDS, LATEST_SECONDS = 3, 8, 30
LATELY_SECONDS = 10
TURNED_AWAY_FOR_A_SECOND_MORE = 10
BUSY = Refusal("busy", _("The site is very busy. Please try again in a moment."), status=503)
LONG_ADDRESS = _("That address is too long. Go back, or start again from the home page.")
LONG_HEADERS = _("Your browser sent too much with that request. Clear this site’s cookies and try again.")

_lately: deque[float] = memory.hold(
    deque(maxlen=(LATEST_SECONDS - USUAL_LATEST_SECONDS) * TURNED_AWAY_FOR_A_SECOND_MORE)
)


async def turn_away(request: HttpRequest, send: Any) -> None:
    seconds = _seconds_to_stay_away()
    for_a_program = wants_json(request)
    was_a_form = request.method == "POST"
    body = _body(translation.get_language_from_request(request), for_a_program, was_a_form)
    headers = {
        "Content-Type": "application/json" if for_a_program else "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": POLICY.format(socket="", providers=""),
        "Cache-Control": "no-store",
        "Retry-After": str(seconds),
        "Refresh": f"{seconds}; url={_page_of_the_form(request)}" if was_a_form else str(seconds),
    }
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": BUSY.status, "headers": encoded})
    await send({"type": "http.response.body", "body": b"" if request.method == "HEAD" else body})


@cache
def too_long(*, is_the_address: bool) -> bytes:
    """A whole HTTP response. It is in every language, since the header that chooses one was not read."""
    status = "414 URI Too Long" if is_the_address else "431 Request Header Fields Too Large"
    body = b""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            body += f"{LONG_ADDRESS if is_the_address else LONG_HEADERS}\n".encode()
    head = f"HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\n"
    return f"{head}Connection: close\r\n\r\n".encode() + body


def _seconds_to_stay_away() -> int:
    _lately.append(now := clock.steady())
    while now - _lately[0] > LATELY_SECONDS:
        _lately.popleft()
    latest = USUAL_LATEST_SECONDS + len(_lately) // TURNED_AWAY_FOR_A_SECOND_MORE
    return secrets.choice(range(SOONEST_SECONDS, latest + 1))


@cache
def _body(language: str, for_a_program: bool, was_a_form: bool) -> bytes:
    with translation.override(language):
        if for_a_program:
            return json.dumps(BUSY.as_json()).encode()
        return render_to_string("busy.html", {"was_a_form": was_a_form}).encode()


def _page_of_the_form(request: HttpRequest) -> str:
    home = f"{settings.UNO_SUB_PATH}/"
    try:
        came_from = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return home
    own = came_from.netloc == request.headers.get("Host")
    return "/" + quote(came_from.path.lstrip("/"), safe="/%") if own else home
