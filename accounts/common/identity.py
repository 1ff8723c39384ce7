"""Who is on a socket, and whether they are still logged in."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.common.refusals import Refusal
from accounts.models import User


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
    return User.objects.filter(token_hash=hash_token(token), is_active=True).first()


def request_of(scope: Any) -> HttpRequest:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    for name, value in scope["headers"]:
        request.META["HTTP_" + name.decode("latin-1").upper().replace("-", "_")] = value.decode("latin-1")
    return request


def session_of(request: HttpRequest) -> SessionStore:
    # A cookie can spell a NUL, which PostgreSQL refuses even to look for.
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return SessionStore(key if key.isalnum() else None)


def identify(request: HttpRequest) -> tuple[User, Login]:
    user: object
    if token := bearer_token(request):
        user, session_key = user_for_token(token), None
    else:
        _require_own_origin(request)
        request.session = session_of(request)
        user, session_key = auth.get_user(request), request.session.session_key
    if not isinstance(user, User):
        raise not_logged_in()
    return user, Login(user.pk, session_key, (user.password, user.token_hash))


def not_logged_in() -> Refusal:
    return Refusal("not_logged_in", _("Please log in first."), status=401)


def lapsed(logins: Collection[Login]) -> set[Login]:
    users = User.objects.filter(pk__in=[login.user_id for login in logins], is_active=True)
    secrets = {row[0]: row[1:] for row in users.values_list("pk", "password", "token_hash")}
    sessions = Session.objects.filter(
        pk__in=[login.session_key for login in logins], expire_date__gt=timezone.now()
    )
    keys = {None, *sessions.values_list("pk", flat=True)}
    return {
        login
        for login in logins
        if login.session_key not in keys or secrets.get(login.user_id) != login.secrets
    }


def _require_own_origin(request: HttpRequest) -> None:
    # Channels' own validator ignores ports, and lets everything in when any host is allowed.
    host = request.headers.get("Host", "").lower()
    try:
        origin = urlsplit(request.headers.get("Origin", "")).netloc.lower()
    except ValueError:
        origin = ""
    if not origin or origin != host or not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("wrong_origin", _("This connection came from another site."), status=403)
