"""People in the database of this process."""

import json
from typing import Any

from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts import personal_data, signals
from accounts.models import User
from bench.harness.visitor import PASSWORD
from core import downloads
from deploy.stack.members import new_session


@transaction.atomic
def member(name: str) -> User:
    user = User.objects.create_user(name, password=PASSWORD)
    signals.registered.send(User, user=user)
    return user


def guest(name: str) -> User:
    username = f"guest-{User.objects.count()}"
    return User.objects.create_user(username, kind=User.Kind.GUEST, display_name=name)


def client_of(user: User) -> Client:
    """`force_login` takes several times as long, and tests ask for thousands."""
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = str(new_session(user))
    return client


def session_cookie(user: User) -> str:
    return f"{settings.SESSION_COOKIE_NAME}={new_session(user)}"


def exported(user: User) -> Any:
    """What their download of their data holds."""
    return json.loads("".join(downloads.as_json(personal_data.export(user))))
