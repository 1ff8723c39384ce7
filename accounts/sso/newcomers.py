"""Someone whom a provider has vouched for, and who has no account here yet."""

from contextlib import suppress
from typing import NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.identity import registration
from accounts.models import User
from accounts.sso import providers
from core import clock
from core.refusals import Refusal

SESSION_KEY = "newcomer"
PATIENCE_MS = 15 * 60 * 1000


class Newcomer(NamedTuple):
    provider_id: str
    uid: str
    suggested_name: str
    next_url: str
    since_ms: int


def hold(request: HttpRequest, newcomer: Newcomer) -> None:
    request.session[SESSION_KEY] = list(newcomer)


def waiting(request: HttpRequest) -> Newcomer | None:
    if held := request.session.get(SESSION_KEY):
        newcomer = Newcomer(*held)
        with suppress(Http404):
            providers.find(newcomer.provider_id)
            return newcomer if clock.now_ms() - newcomer.since_ms < PATIENCE_MS else None
    return None


@transaction.atomic
def register(*, newcomer: Newcomer, username: str, guest: User | None, token: str) -> User:
    """They get no password, and no e-mail address by which to set one."""
    admitted = providers.find(newcomer.provider_id).admits
    user = registration.register(
        username=username, password=None, email="", guest=guest, token=None if admitted else token
    )
    try:
        SocialAccount.objects.create(user=user, provider=newcomer.provider_id, uid=newcomer.uid)
    except IntegrityError:
        raise Refusal("registered", _("You have an account already. Please log in."), status=409) from None
    return user
