from django.contrib.auth import get_user

from accounts.social import friends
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
