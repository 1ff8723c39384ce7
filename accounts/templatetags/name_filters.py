"""`{{ player.name|isolated }}`, in every template."""

from django import template

from accounts.identity import names

register = template.Library()
register.filter(names.isolated)
