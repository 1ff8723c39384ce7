"""Someone whom a provider has vouched for, and who has no account here yet."""

from contextlib import suppress
from typing import NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.http import Http404, HttpRequest

from accounts.entrance import registration
from accounts.models import User
from accounts.sso import connections, providers
from core import clock

SESSION_KEY = "newcomer"
PATIENCE_MS = 15 * 60 * 1000


class Newcomer(NamedTuple):
    provider_id: str
    uid: str
    suggested_name: str
    next_url: str
    since_ms: int
    unionid: str = ""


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
def register(*, newcomer: Newcomer, username: str, guest: User | None, token: str) -> SocialAccount:
    """They get no password, and no e-mail address by which to set one."""
    provider = providers.find(newcomer.provider_id)
    user = registration.register(
        username=username, password=None, email="", guest=guest, token=None if provider.admits else token
    )
    return connections.join(user=user, provider=provider, uid=newcomer.uid, unionid=newcomer.unionid)
