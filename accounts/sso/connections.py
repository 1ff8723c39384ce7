"""The accounts at providers that log a member in."""

from typing import Any, NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sso import providers, vouching
from accounts.sso.providers import Provider
from core.refusals import Refusal


class Connection(NamedTuple):
    provider: Provider
    is_joined: bool
    # They came by it, and cannot drop it.
    is_fixed: bool


def of_user(user: User) -> list[Connection]:
    """One for each provider of the site."""
    if not (offers := providers.offered()):
        return []
    joined = set(SocialAccount.objects.filter(user=user).values_list("provider", flat=True))
    fixed = providers.gate() if vouching.admitting_account(user) else None
    return [Connection(each, bool(each.keys & joined), each == fixed) for each in offers]


def joined_by(user: User) -> list[Provider]:
    return [each.provider for each in of_user(user) if each.is_joined]


def bring_up_to_date(*, provider: Provider, uid: str, unionid: str) -> None:
    """Before the person's account is looked for, by the provider's key and `uid`."""
    if provider.key != provider.id:
        SocialAccount.objects.filter(provider=provider.id).update(provider=provider.key)
    # WeChat gives a person another `uid` in each of a developer's applications, and one `unionid` in all.
    stored = SocialAccount.objects.filter(provider=provider.key)
    if unionid and not stored.filter(uid=uid).exists():
        stored.filter(pk__in=stored.filter(extra_data__unionid=unionid).order_by("pk")[:1]).update(uid=uid)


@transaction.atomic
def join(*, user: User, provider: Provider, uid: str, unionid: str) -> SocialAccount:
    (user,) = User.objects.lock(user)
    if not (user.is_member and user.is_active) or _accounts(user, provider).exists():
        raise Refusal("not_connected", _("That log-in did not go through. Please try again."), status=409)
    try:
        return SocialAccount.objects.create(
            user=user, provider=provider.key, uid=uid, extra_data=kept(unionid)
        )
    except IntegrityError:
        message = _("That %(provider)s log-in belongs to another account here.") % {"provider": provider.name}
        raise Refusal("registered", message, status=409) from None


def kept(unionid: str) -> dict[str, str]:
    """All that is stored of what a provider says, beside its id for the person."""
    return {"unionid": unionid} if unionid else {}


@transaction.atomic
def part(*, user: User, provider: Provider) -> None:
    """Also ends every log-in that came by it."""
    (user,) = User.objects.lock(user)
    if provider == providers.gate():
        vouching.require_not_tied(user)
    if not (set(joined_by(user)) - {provider} or user.has_usable_password()):
        raise Refusal("last_way_in", _("That is your only way to log in."), status=409)
    Session.objects.filter(provider_login__account__in=_accounts(user, provider)).delete()
    _accounts(user, provider).delete()


@transaction.atomic
def move(*, old_address: str, to: Provider) -> tuple[int, int]:
    """How many accounts moved, and how many stay because their id has an account at the new address."""
    old = SocialAccount.objects.filter(provider=providers.openid_key(old_address)).exclude(provider=to.key)
    taken = SocialAccount.objects.filter(provider=to.key).values("uid")
    return old.exclude(uid__in=taken).update(provider=to.key), old.count()


def export(user: User) -> list[dict[str, Any]]:
    found = []
    for account in SocialAccount.objects.filter(user=user):
        provider_id, _space, issuer = account.provider.partition(" ")
        dates = {"date_joined": account.date_joined, "last_login": account.last_login}
        found.append(
            {"provider": provider_id, "issuer": issuer, "uid": account.uid, **account.extra_data, **dates}
        )
    return found


def _accounts(user: User, provider: Provider) -> QuerySet[Any]:
    accounts: QuerySet[Any] = SocialAccount.objects.filter(user=user, provider__in=provider.keys)
    return accounts
