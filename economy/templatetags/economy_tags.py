from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.contrib.humanize.templatetags.humanize import intcomma

from accounts.models import User
from economy import fragments, tariffs
from economy.ledger import books

register = template.Library()


@register.inclusion_tag("economy/ledger/badge.html", takes_context=True)
def gold_badge(context: template.Context) -> dict[str, Any]:
    return {"wallet": books.wallet_of(_viewer(context))}


@register.inclusion_tag("economy/rewards/gift_card.html", takes_context=True)
def gift_card(context: template.Context) -> dict[str, Any]:
    return fragments.gift_card(_viewer(context)) | {"request": context.get("request")}


@register.inclusion_tag("economy/rewards/boost_choice.html", takes_context=True)
def boost_choice(context: template.Context) -> dict[str, Any]:
    return {"wallet": books.wallet_of(_viewer(context))}


@register.inclusion_tag("economy/rankings/ratings.html")
def player_ratings(player: User) -> dict[str, Any]:
    return fragments.player_ratings(player)


@register.inclusion_tag("economy/settlement/payout.html", takes_context=True)
def payout_lines(context: template.Context, match_id: int) -> dict[str, Any]:
    return fragments.payout_lines(_viewer(context), match_id)


@register.simple_tag
def current_tariff() -> tariffs.Tariff:
    return tariffs.current()


@register.simple_tag
def score_example() -> dict[str, Any]:
    return fragments.score_example()


@register.filter
def signed(amount: int) -> str:
    return ("+" if amount > 0 else "−" if amount < 0 else "") + intcomma(abs(amount))


@register.filter
def tone(amount: int) -> str:
    """The class that colours a gain or a loss."""
    return "good" if amount > 0 else "bad" if amount < 0 else "muted"


def _viewer(context: template.Context) -> fragments.Viewer:
    # Error pages are rendered without a request, or before it has a user.
    return getattr(context.get("request"), "user", None) or AnonymousUser()
