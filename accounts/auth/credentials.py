"""Whom a cookie or a token stands for, and whether that log-in still holds."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.sso import vouching
from core.batches import one_by_one
from core.refusals import Refusal
from core.requests import require_own_origin, session_of


@dataclass(frozen=True, slots=True)
class Login:
    """A log-in holds while its session lasts (a token has none) and the user's secrets are unchanged."""

    user_id: int
    session_key: str | None
    secrets: tuple[str, str]


def hash_token(token: str) -> str:
    # A token is long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()


def bearer_token(request: HttpRequest) -> str:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def user_for_token(token: str) -> User | None:
    return _admitted().filter(token_hash=hash_token(token)).first()


def identify_all(requests: list[HttpRequest]) -> list[tuple[User, Login] | Refusal]:
    usual = usual_logins({session_of(request).session_key for request in requests})
    return one_by_one(lambda request: _identify(request, usual), requests)


def _identify(request: HttpRequest, usual: dict[str | None, User]) -> tuple[User, Login]:
    user: object
    if token := bearer_token(request):
        user, session_key = user_for_token(token), None
    else:
        require_own_origin(request)
        request.session = session_of(request)
        user = usual.get(request.session.session_key) or auth.get_user(request)
        session_key = request.session.session_key
    if not isinstance(user, User):
        raise not_logged_in()
    return user, Login(user.pk, session_key, _secrets_of(user))


def usual_logins(session_keys: set[str | None]) -> dict[str | None, User]:
    """The sessions that plainly hold, in two queries for them all. Django judges any other by itself."""
    stored = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions = {each.pk: each.get_decoded() for each in stored}
    user_ids = {
        key: int(data[auth.SESSION_KEY]) for key, data in sessions.items() if auth.SESSION_KEY in data
    }
    users = User.objects.in_bulk(user_ids.values())
    return {
        key: user
        for key, user_id in user_ids.items()
        if (user := users.get(user_id)) and user.is_active
        if sessions[key].get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        if constant_time_compare(sessions[key].get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }


def not_logged_in() -> Refusal:
    return Refusal("not_logged_in", _("Please log in first."), status=401)


def lapsed(logins: Collection[Login]) -> set[Login]:
    users = _admitted().filter(pk__in=[login.user_id for login in logins])
    secrets = {
        user.pk: _secrets_of(user) for user in users.only("password", "password_lineage", "token_hash")
    }
    sessions = Session.objects.filter(
        pk__in=[login.session_key for login in logins], expire_date__gt=timezone.now()
    )
    keys = {None, *sessions.values_list("pk", flat=True)}
    return {
        login
        for login in logins
        if login.session_key not in keys or secrets.get(login.user_id) != login.secrets
    }


def _admitted() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(owner__in=vouching.lapsed_members())


def _secrets_of(user: User) -> tuple[str, str]:
    return user.get_session_auth_hash(), user.token_hash
