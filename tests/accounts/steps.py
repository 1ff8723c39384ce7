import re

from django.contrib.auth import get_user

from accounts.club import site
from accounts.models import User
from accounts.social import friends
from bench.harness.people import client_of
from bench.harness.visitor import PASSWORD


def sign_up(client, name, path="/accounts/signup/", **fields):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields)


def log_in(client, name, password=PASSWORD, path="/accounts/login/", **extra):
    return client.post(path, {"login": name, "password": password}, **extra)


def logged_in(client):
    return get_user(client) if get_user(client).is_authenticated else None


def befriend(a, b):
    friends.request(user=a, other=b)
    friends.accept(user=b, other=a)


def appoint(user, **access):
    User.objects.filter(pk=user.pk).update(**access)
    user.refresh_from_db()
    return user


def with_address(user, email="mina@example.com"):
    """As one that an earlier release stored."""
    return appoint(user, email=email)


def link_in(letter):
    return re.search(r"http://testserver(\S+)", letter.body)[1]


def moderate(moderator, user, do, **fields):
    """An act on the player's page, by a moderator who has seen every report there."""
    usual = {"do": do, "reason": "Be kind", "hours": 24, "seen": 2**31}
    response = client_of(moderator).post(f"/moderation/players/{user.pk}/", usual | fields)
    user.refresh_from_db()
    return response


def report(reporter, subject, kind="player", message="", **fields):
    return client_of(reporter).post(f"/report/{subject.pk}/?message={message}", {"kind": kind} | fields)


def set_club(**fields):
    site.change(**fields)
    site.refresh()
