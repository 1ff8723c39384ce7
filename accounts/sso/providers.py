"""The providers that the settings name, and the accounts that are joined to them."""

from typing import Any, NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal


class Provider(NamedTuple):
    id: str
    name: str
    # Whoever it vouches for may register, whatever UNO_SIGNUP says.
    admits: bool


def offered() -> list[Provider]:
    titles = {"sso": _("Single sign-on"), "weixin": _("WeChat"), "kakao": _("Kakao")}
    configured = settings.SOCIALACCOUNT_PROVIDERS.items()
    apps = {each["APP"].get("provider_id", kind): each["APP"] for kind, each in configured}
    return [
        Provider(id, app.get("name") or str(titles[id]), app.get("admits", False)) for id, app in apps.items()
    ]


def find(provider_id: str) -> Provider:
    for each in offered():
        if each.id == provider_id:
            return each
    raise Http404


def joined_by(user: User) -> list[tuple[Provider, bool]]:
    """Each provider, and whether it logs this user in."""
    if not (offers := offered()):
        return []
    joined = set(SocialAccount.objects.filter(user=user).values_list("provider", flat=True))
    return [(each, each.id in joined) for each in offers]


@transaction.atomic
def part(*, user: User, provider: Provider) -> None:
    (user,) = User.objects.lock(user)
    others = [each for each, is_joined in joined_by(user) if is_joined and each != provider]
    if not (others or user.has_usable_password()):
        raise Refusal("last_way_in", _("That is your only way to log in."), status=409)
    SocialAccount.objects.filter(user=user, provider=provider.id).delete()


def export(user: User) -> list[dict[str, Any]]:
    return list(
        SocialAccount.objects.filter(user=user).values("provider", "uid", "date_joined", "last_login")
    )


def erase(*, user: User) -> None:
    SocialAccount.objects.filter(user=user).delete()
