from django import template

register = template.Library()


@register.simple_tag
def friends_online() -> str:
    return ""


@register.simple_tag
def friend_button(other: object) -> str:
    return ""
