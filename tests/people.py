from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts import signals
from accounts.models import User

PASSWORD = "seven-wild-cards"


@transaction.atomic
def member(name):
    user = User.objects.create_user(name, password=PASSWORD)
    signals.registered.send(User, user=user)
    return user


def guest(name):
    username = f"guest-{User.objects.count()}"
    return User.objects.create_user(username, kind=User.Kind.GUEST, display_name=name)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def session_cookie(user):
    return f"{settings.SESSION_COOKIE_NAME}={client_of(user).cookies[settings.SESSION_COOKIE_NAME].value}"
