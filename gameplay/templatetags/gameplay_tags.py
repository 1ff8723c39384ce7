from typing import Any, cast

from django import template
from django.template import RequestContext
from django.utils.html import format_html_join

from accounts import viewers
from accounts.models import User
from economy.rankings.standings import COUNTED_A_DAY
from gameplay import careers, slots
from gameplay.coach import retries
from gameplay.engine.rules import HOUSE_RULES, HouseRule
from gameplay.matches.dealing import live_match_id
from gameplay.models import Match
from gameplay.presets import PRESETS, Preset

register = template.Library()


@register.inclusion_tag("gameplay/live_match_link.html", takes_context=True)
def live_match_link(context: RequestContext) -> dict[str, Any]:
    viewer = viewers.of_page(context)
    return {"viewer": viewer, "match_id": viewer and live_match_id(viewer)}


@register.inclusion_tag("gameplay/recent_matches.html", takes_context=True)
def recent_matches(context: RequestContext, player: object) -> dict[str, Any]:
    if not isinstance(player, User):
        return {"recent": []}
    own = player == viewers.of_page(context)
    return {"recent": careers.recent(player, private_too=own), "own": own, "request": context.get("request")}


@register.inclusion_tag("gameplay/player_record.html", takes_context=True)
def player_record(context: RequestContext, player: User) -> dict[str, Any]:
    viewer = viewers.of_page(context)
    between = careers.head_to_head(viewer, player) if viewer and viewer != player else None
    by_mode = careers.by_mode(player)
    return {
        "player": player,
        "career": careers.in_all(by_mode),
        "by_mode": by_mode,
        "between": between,
        "counted_a_day": COUNTED_A_DAY,
    }


@register.inclusion_tag("gameplay/coach/again.html")
def try_again(match_id: int) -> dict[str, Any]:
    return {"origin": retries.origin_of(match_id)}


@register.simple_tag(takes_context=True)
def slot(context: RequestContext, name: str, match_id: int, **more: Any) -> str:
    filled = getattr(slots, name).send(Match, request=context.request, match_id=match_id, **more)
    return format_html_join("", "{}", ([html] for _receiver, html in filled))


@register.simple_tag
def running_totals(match_id: int) -> slots.RunningTotals | None:
    answers = slots.running_totals.send(Match, match_id=match_id)
    return next((cast("slots.RunningTotals", totals) for _receiver, totals in answers if totals), None)


@register.simple_tag
def presets() -> list[Preset]:
    return list(PRESETS.values())


@register.simple_tag
def house_rules() -> list[HouseRule]:
    return list(HOUSE_RULES.values())
