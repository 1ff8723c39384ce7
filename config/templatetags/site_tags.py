from django import template

from accounts.club.models import PRODUCT
from core import clock, documents

register = template.Library()
register.simple_tag(documents.edition)


@register.simple_tag
def now_ms() -> str:
    return str(clock.now_ms())


@register.simple_tag(takes_context=True)
def site_name(context: template.Context) -> str:
    """An error's page is made without a request, and so without the club."""
    return str(context.get("club") or PRODUCT)


@register.simple_tag(takes_context=True)
def document_key(context: template.Context) -> str:
    return documents.key_of(context["request"])
