from django import template

register = template.Library()


@register.simple_tag
def gold_badge() -> str:
    return ""


@register.simple_tag
def gift_card() -> str:
    return ""


@register.simple_tag
def boost_choice() -> str:
    return ""


@register.simple_tag
def player_ratings(player: object) -> str:
    return ""


@register.simple_tag
def payout_lines(match_id: object) -> str:
    return ""
