"""Becoming a member."""

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts import signals
from accounts.club import admission
from accounts.identity import emails, names
from accounts.identity.sockets import recheck_login
from accounts.models import User
from core.refusals import Refusal


def register(
    *, username: str, password: str | None, email: str, guest: User | None, token: str | None = ""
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
        if token is not None:
            admission.admit(user=user, token=token)
    return user


@transaction.atomic
def enrol(user: User) -> None:
    """An address that they come with waits to be confirmed."""
    email, user.email = user.email, ""
    claim_name(user)
    if email:
        emails.propose(user=user, email=email)
    signals.registered.send(User, user=user)


def claim_name(user: User) -> None:
    """Saves the user. The constraint, not a look-up, decides between two who want one name."""
    try:
        user.save()
    except IntegrityError:
        raise Refusal("name_taken", names.TAKEN, status=409) from None


def _upgraded(guest: User) -> User:
    (user,) = User.objects.lock(guest)
    if not (user.is_guest and user.is_active):
        raise Refusal("not_a_guest", _("This guest has already registered. Please log in."), status=409)
    user.kind, user.display_name = User.Kind.MEMBER, ""
    recheck_login(user.pk)
    return user
