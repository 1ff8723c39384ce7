"""Who is asking for a page, and how urgent it is, judged from the request alone: no query is spent on it."""

import re
from enum import IntEnum
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from config.traffic.proxies import Scope
from config.traffic.sub_path import within_site
from core.requests import request_of

# Whoever asks for the queue's page holds a ticket, and may be dealt in at any moment.
WAY_TO_A_SEAT = re.compile(r"/matches/\d+/|/play/")


class Rank(IntEnum):
    SEATED = 0
    # A form, which finishes something that a person has begun.
    UNDER_WAY = 1
    ON_THE_SITE = 2
    NEWCOMER = 3


class Asker(NamedTuple):
    # Its path leaves out the site's own sub-path.
    request: HttpRequest
    # A log-in if there is one, since a whole class can share an address.
    client: str
    # Known only by its address, so it may be a whole class that has just opened one link.
    may_be_many: bool
    rank: Rank
    # It waits for as long as it takes, since to be sent away would cost it a turn or what it has typed.
    patient: bool


def asker_of(scope: Scope) -> Asker:
    request = request_of(scope)
    request.method, request.path = scope["method"], within_site(scope["path"])
    login = request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.META.get("HTTP_AUTHORIZATION")
    browser = login or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    client = browser or (scope.get("client") or [""])[0]
    rank = _rank(request, logged_in=bool(login))
    patient = rank <= Rank.UNDER_WAY or (bool(login) and request.path.startswith("/api/"))
    return Asker(request, str(client), not browser, rank, patient)


def _rank(request: HttpRequest, *, logged_in: bool) -> Rank:
    if request.method == "POST":
        if request.path != "/play/stay/":
            return Rank.UNDER_WAY
    elif logged_in and WAY_TO_A_SEAT.fullmatch(request.path):
        return Rank.SEATED
    return Rank.ON_THE_SITE if logged_in else Rank.NEWCOMER
