"""Checking passwords, and ending log-ins.

Every session stores the dotted path of the backend below, so moving it would log everyone out.
"""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.sessions.models import Session
from django.db.models.functions import Now
from django.http import HttpRequest

from accounts import limits
from accounts.auth import wrong_passwords
from accounts.auth.sockets import recheck_login
from accounts.models import User
from accounts.sso import vouching
from core.database import delete_some
from core.requests import address_of


class LimitedBackend(ModelBackend):
    """Every log-in form, the admin's too, comes through here, so the limits hold for all of them."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if username is None or password is None:
            return None
        if request:
            limits.LOGINS.take(address_of(request))
        username = User.objects.name_now(username)
        account = wrong_passwords.counted_as(request, username)
        limits.WRONG_PASSWORDS.check(account)
        # A suspended user is returned so that the form can say why it refuses; `get_user` never admits one.
        user = AllowAllUsersModelBackend().authenticate(request, username, password)
        # Guesses sent together all pass the first check, and then wait in line for the hasher.
        limits.WRONG_PASSWORDS.check(account)
        if user is None:
            limits.WRONG_PASSWORDS.take(account)
        return user


def set_password(*, user: User, password: str | None) -> None:
    vouching.require_not_tied(user)
    user.set_password(password)
    user.save(update_fields=["password"])
    recheck_login(user.pk)


def close_sockets_of(*, session: Session) -> None:
    if user_id := session.get_decoded().get(SESSION_KEY):
        recheck_login(int(user_id))


def forget_expired() -> None:
    # Django dates sessions by the system's clock, not by the site's.
    delete_some(Session.objects.filter(expire_date__lt=Now()))
