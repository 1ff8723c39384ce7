from functools import cache

from django import template
from django.template.loader import render_to_string

register = template.Library()
_rendered = cache(render_to_string)


@register.simple_tag
def include_once(name: str) -> str:
    """For a large part with no variables and no words: it is rendered once in the life of the process."""
    return _rendered(name)
