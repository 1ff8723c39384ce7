from django import template

register = template.Library()


@register.simple_tag
def play_menu() -> str:
    return ""


@register.simple_tag
def invitations() -> str:
    return ""


@register.simple_tag
def room_link() -> str:
    return ""


@register.simple_tag
def room_panel(match_id: object) -> str:
    return ""


@register.simple_tag
def play_again(match_id: object) -> str:
    return ""
