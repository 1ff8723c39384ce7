from collections.abc import Sequence
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma

from accounts import viewers
from accounts.models import User
from core import clock
from economy import days, fragments, tariffs
from economy.history import words
from economy.ledger import books
from economy.models import Transfer, Wallet
from economy.rankings import seasons
from economy.rewards import tallies
from economy.rewards.achievements import ACHIEVEMENTS
from economy.rewards.goals import Goal
from economy.shop.catalogue import PRIZES, Look

register = template.Library()
register.filter(words.detail)
register.simple_tag(tariffs.current, name="current_tariff")
register.simple_tag(fragments.score_example)
register.inclusion_tag("economy/rankings/ratings.html")(fragments.player_ratings)


def _wallet(context: template.Context) -> Wallet | None:
    return books.wallet_shown(viewers.of_request(context.get("request")))


@register.inclusion_tag("economy/ledger/badge.html", takes_context=True)
def gold_badge(context: template.Context) -> dict[str, Any]:
    return {"wallet": _wallet(context)}


@register.inclusion_tag("economy/rewards/gift_card.html", takes_context=True)
def gift_card(context: template.Context) -> dict[str, Any]:
    return fragments.gift_card(_wallet(context)) | {"request": context["request"]}


@register.inclusion_tag("economy/rewards/top_up.html", takes_context=True)
def top_up(context: template.Context) -> dict[str, Any]:
    """A socket draws it too, for a user who is as old as the socket."""
    return fragments.gift_card(books.wallet_of(context["user"])) | {"request": context.get("request")}


@register.simple_tag
def seconds_left_today() -> str:
    return str(int((days.end_of(days.today()) - clock.now()).total_seconds()) + 1)


@register.inclusion_tag("economy/rewards/boost_choice.html", takes_context=True)
def boost_choice(context: template.Context) -> dict[str, Any]:
    return {"wallet": _wallet(context)}


@register.inclusion_tag("economy/rewards/today.html", takes_context=True)
def today(context: template.Context) -> dict[str, Any]:
    return gift_card(context) | fragments.goals(context["request"].user)


@register.inclusion_tag("economy/rewards/earned.html")
def player_achievements(player: User) -> dict[str, Any]:
    return {"earned": tallies.of_user(player).earned, "all": len(ACHIEVEMENTS)}


@register.simple_tag
def season_of(user: User) -> seasons.Season:
    return seasons.season_of(user.pk)


@register.inclusion_tag("economy/settlement/payout.html", takes_context=True)
def payout_lines(
    context: template.Context, match_id: int, for_missions: Sequence[Transfer] = ()
) -> dict[str, Any]:
    return fragments.payout_lines(viewers.of_page(context), match_id, for_missions or ())


@register.inclusion_tag("economy/rankings/rating_news.html", takes_context=True)
def rating_news(context: template.Context, match_id: int) -> dict[str, Any]:
    user_id = context["request"].user.pk
    position, change = seasons.position_after(match_id=match_id, user_id=user_id)
    promoted = position and position.was_promoted_by(change)
    is_news = promoted or (position and position.is_newly_placed)
    celebrates = is_news and seasons.claim_celebration(match_id=match_id, user_id=user_id)
    return {"position": position, "promoted": promoted, "celebrates": celebrates}


@register.simple_tag
def leagues() -> tuple[seasons.League, ...]:
    return seasons.LEAGUES


@register.filter
def prize(achievement: Goal) -> Look | None:
    return PRIZES.get(achievement.id)


@register.filter
def signed(amount: int) -> str:
    return ("+" if amount > 0 else "−" if amount < 0 else "") + intcomma(abs(amount))


@register.filter
def tone(amount: int) -> str:
    """The class that colours a gain or a loss."""
    return "good" if amount > 0 else "bad" if amount < 0 else "muted"
