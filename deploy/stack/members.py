"""Runs inside the site: members who are logged in already, since hashing a password is slow on purpose."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts import signals
from accounts.models import User


def enrol(names: list[str]) -> list[str | None]:
    return [_enrol(name) for name in names]


@transaction.atomic
def _enrol(name: str) -> str | None:
    user = User.objects.create_user(name)
    signals.registered.send(User, user=user)
    return new_session(user)


def new_session(user: User) -> str | None:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key
