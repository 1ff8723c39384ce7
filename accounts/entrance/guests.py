"""People who play without registering."""

import secrets

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import limits
from accounts.club import admission
from accounts.identity import avatars
from accounts.models import GuestLogin, User
from accounts.moderation import name_policy, notices
from core.requests import address_of


def sit_down(*, request: HttpRequest, name: str | None, avatar: str = "") -> User:
    """Creates a guest and logs it in. With no name, the guest is called after its avatar."""
    admission.require_guests()
    avatar = avatar or avatars.any_animal()
    display_name = _name_after(avatar) if name is None else name_policy.clean(name, User.Kind.GUEST)
    limits.GUESTS.take(address_of(request))
    with transaction.atomic():
        guest = User.objects.create_user(
            f"guest-{secrets.token_hex(8)}", kind=User.Kind.GUEST, display_name=display_name, avatar=avatar
        )
        _log_in(request, guest)
    return guest


@transaction.atomic
def move_here(*, request: HttpRequest, guest: User) -> None:
    """Logs a guest in to this browser, and out of the one that they were in."""
    if request.user.is_authenticated and request.user != guest:
        auth.logout(request)
    before = session_key_of(guest)
    _log_in(request, guest)
    Session.objects.filter(pk=before).exclude(pk=request.session.session_key).delete()


def of_browser(request: HttpRequest) -> User | None:
    """The guest whose only way back is this session, even while they are suspended."""
    user = request.user if isinstance(request.user, User) else notices.suspended_user_of(request)
    return user if user and user.is_guest else None


def session_key_of(guest: User) -> str | None:
    return GuestLogin.objects.filter(user=guest).values_list("session", flat=True).first()


def _log_in(request: HttpRequest, guest: User) -> None:
    auth.login(request, guest)
    # A log-in that replaces someone else's has no session yet.
    if request.session.session_key is None:
        request.session.save()
    way_back = {"session_id": request.session.session_key, "prune_at": None}
    GuestLogin.objects.update_or_create(user=guest, defaults=way_back)


def _name_after(avatar: str) -> str:
    parts = {"animal": avatars.FOR_PEOPLE[avatar], "number": 10 + secrets.randbelow(90)}
    return gettext("Lucky %(animal)s %(number)d") % parts
