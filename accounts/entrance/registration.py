"""Becoming a member."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import signals
from accounts.auth.sockets import recheck_login
from accounts.club import admission
from accounts.entrance import emails, first_operator
from accounts.models import User
from core.refusals import Refusal


def register(
    *,
    username: str,
    password: str | None,
    email: str,
    guest: User | None,
    token: str | None = "",
    as_first_operator: bool = False,
) -> User:
    """A guest keeps their row, and with it their matches.

    `token` is their invitation's, or empty. It is None for someone whom a trusted provider admits.
    """
    # Hashed first: it is slow, and on SQLite an open transaction holds up every match.
    hashed = make_password(password)
    with transaction.atomic():
        user = _upgraded(guest) if guest else User()
        user.username, user.password, user.email = username, hashed, email
        enrol(user)
        if as_first_operator:
            first_operator.appoint(user)
        elif token is not None:
            admission.admit(user_id=user.pk, token=token)
    return user


@transaction.atomic
def enrol(user: User) -> None:
    """An address that they come with waits to be confirmed."""
    email, user.email = user.email, ""
    user.claim_name()
    if email:
        emails.propose(user=user, email=email)
    signals.registered.send(User, user=user)


def _upgraded(guest: User) -> User:
    (user,) = User.objects.lock(guest)
    if not (user.is_guest and user.is_active):
        raise Refusal("not_a_guest", _("This guest has already registered. Please log in."), status=409)
    user.kind, user.display_name = User.Kind.MEMBER, ""
    recheck_login(user.pk)
    return user
