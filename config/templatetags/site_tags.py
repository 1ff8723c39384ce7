from django import template

from core import clock

register = template.Library()


@register.simple_tag
def now_ms() -> str:
    return str(clock.now_ms())
