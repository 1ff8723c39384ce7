from django import template

register = template.Library()


@register.simple_tag
def live_match_link() -> str:
    return ""


@register.simple_tag
def recent_matches(player: object) -> str:
    return ""


@register.simple_tag
def player_record(player: object) -> str:
    return ""
