"""Pages show times in the reader's zone, which static/js/zone.js puts in a cookie."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refusal

COOKIE = "zone"

_known = cache(available_timezones)


def is_known(name: str) -> bool:
    # Some systems list these two, which name no place.
    return name in _known() and name not in ("Factory", "localtime")


def of_reader(request: HttpRequest) -> str | None:
    name = request.COOKIES.get(COOKIE)
    return name if name and is_known(name) else None


def require_understood(request: HttpRequest, typed: datetime | None) -> None:
    """A form reads a time with no offset in the current zone, which may have stood in for an unknown one."""
    is_unknown = request.COOKIES.get(COOKIE) and not of_reader(request)
    if is_unknown and typed and isinstance(typed.tzinfo, ZoneInfo):
        message = _("The site does not know your time zone. Give the time with its offset, such as +05:30.")
        raise Refusal("unknown_zone", message)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_the_readers_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(of_reader(request)):
            return get_response(request)

    return in_the_readers_zone
