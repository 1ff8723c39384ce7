"""Whose allowance a wrong password comes out of."""

import secrets

from django.core import signing
from django.http import HttpRequest, HttpResponseBase

from accounts.auth import credentials
from accounts.identity import names
from accounts.models import User
from core import sessions

# It marks a browser that has logged in, and outlasts logging out.
COOKIE, COOKIE_SECONDS = "known", 365 * 24 * 60 * 60


def counted_as(request: HttpRequest | None, username: str) -> str:
    """Strangers share one allowance for each password, so a new password starts afresh, however it was set.

    Each of the owner's browsers has its own, so that nobody's guessing can keep them out.
    """
    user = User.objects.named(username).first()
    browser = _own_browser(request, user) if request and user else ""
    return credentials.hash_token(
        ascii((names.fold(username), user and user.get_session_auth_hash(), browser))
    )


def mark_browser(response: HttpResponseBase, user: User) -> None:
    sessions.set_cookie(response, COOKIE, _signer(user).sign(secrets.token_hex(8)), COOKIE_SECONDS)


def _own_browser(request: HttpRequest, user: User) -> str:
    if getattr(request, "user", None) == user:
        return str(request.session.session_key)
    try:
        return _signer(user).unsign(request.COOKIES.get(COOKIE, ""))
    except signing.BadSignature:
        return ""


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"known browser {user.pk} {user.get_session_auth_hash()}")
