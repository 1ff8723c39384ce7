"""Pages show times in the reader's zone, which static/js/zone.js puts in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "zone"

_known = cache(available_timezones)


def of_reader(request: HttpRequest) -> str | None:
    name = request.COOKIES.get(COOKIE)
    return name if name and name in _known() else None


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_the_readers_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(of_reader(request)):
            return get_response(request)

    return in_the_readers_zone
