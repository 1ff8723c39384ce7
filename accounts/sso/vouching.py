"""How long a provider's word for someone lasts. The site is never told when a provider removes them.

Django dates sessions, and allauth its accounts, by the system's clock and not by the site's.
"""

from datetime import datetime, timedelta
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import ProviderLogin, User
from accounts.sso import providers
from core import clock
from core.refusals import Refusal

FRESH_MINUTES, LOGIN_HOURS, BOT_DAYS = 5, 12, 30
SESSION_KEY = "vouched_ms"
# Longer than a match for gold, with its waits and an outage.
LAST_MINUTES = timedelta(minutes=30)


def admitting_accounts() -> QuerySet[Any]:
    """Those at the gate through which a member was made: it is their first, and they have no password."""
    gate = providers.gate()
    earlier = SocialAccount.objects.filter(user=OuterRef("user"), pk__lt=OuterRef("pk"))
    accounts: QuerySet[Any] = SocialAccount.objects.filter(
        ~Exists(earlier),
        provider__in=gate.keys if gate else (),
        user__password__startswith=UNUSABLE_PASSWORD_PREFIX,
    )
    return accounts


def admitting_account(user: User) -> SocialAccount | None:
    return admitting_accounts().filter(user=user).first()


def lapsed_members() -> QuerySet[Any]:
    """The members whose bots may no longer play."""
    return (
        admitting_accounts().filter(last_login__lt=timezone.now() - timedelta(days=BOT_DAYS)).values("user")
    )


def require_not_tied(user: User) -> None:
    """For a change that would let them in after their provider has removed them."""
    if admitting_account(user):
        message = _("This account came by %(provider)s, and stays tied to it.")
        raise Refusal("tied_to_provider", message % {"provider": _gate_name()}, status=409)


def require_recent_login(account: SocialAccount) -> None:
    if (end := _end_of_login(account)) and end - LAST_MINUTES <= timezone.now():
        message = _(
            "Please log in with %(provider)s. Your other ways in work for %(hours)d hours after that."
        )
        raise Refusal(
            "tied_to_provider", message % {"provider": _gate_name(), "hours": LOGIN_HOURS}, status=403
        )


def note_login(*, request: HttpRequest, account: SocialAccount) -> None:
    request.session[SESSION_KEY] = clock.now_ms()
    request.session.set_expiry(_end_of_login(account))
    request.session.save()
    ProviderLogin.objects.update_or_create(
        session_id=request.session.session_key, defaults={"account": account}
    )


def is_about_to_end(request: HttpRequest) -> bool:
    return request.session.get_expiry_age() < LAST_MINUTES.total_seconds()


def is_fresh(request: HttpRequest) -> bool:
    return bool(clock.now_ms() - request.session.get(SESSION_KEY, 0) < FRESH_MINUTES * 60_000)


def _end_of_login(account: SocialAccount) -> datetime | None:
    """None for one that lasts while it is used."""
    word = account if account.provider.startswith(providers.OPENID) else admitting_account(account.user)
    return word.last_login + timedelta(hours=LOGIN_HOURS) if word else None


def _gate_name() -> str:
    return providers.find(providers.OPENID).name
