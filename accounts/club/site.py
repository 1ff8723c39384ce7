"""The club's name, contact and notices. Each process keeps a copy, so that they cost a page no query."""

from functools import partial

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from accounts.club.models import Club
from core import clock, memory

# A web process reads them again this often. Any other does so when it deals, if its copy is older than this.
FOLLOW_SECONDS, STALE_SECONDS = 2, 3

# With the time at which it was read.
_copy = memory.Slot[tuple[Club, float]]()


def current() -> Club:
    return _copy.value[0] if _copy.value else refresh()


def in_maintenance() -> bool:
    is_fresh = _copy.value is not None and clock.steady() - _copy.value[1] < STALE_SECONDS
    return (current() if is_fresh else refresh()).maintenance


def stored() -> Club:
    return Club.objects.filter(pk=Club.ID).first() or Club(pk=Club.ID)


def refresh() -> Club:
    return keep(stored())


def keep(club: Club) -> Club:
    _copy.value = club, clock.steady()
    return club


def change(**fields: object) -> None:
    club, _is_new = Club.objects.update_or_create(pk=Club.ID, defaults=fields | {"changed_at": clock.now()})
    transaction.on_commit(partial(keep, club))


def context(request: HttpRequest) -> dict[str, object]:
    """For every template."""
    return {
        "club": current(),
        "signup_is_open": settings.UNO_SIGNUP == "open",
        "signup_is_by_invitation": settings.UNO_SIGNUP == "invite",
        "guests_are_welcome": settings.UNO_GUESTS,
        "site_is_private": settings.UNO_PRIVATE,
    }
