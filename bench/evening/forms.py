"""What a browser sends for a form that is left as the site drew it."""

import re
from html import unescape
from urllib.parse import urlencode

_CONTROL = re.compile(r"<(input|button)\s([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def submitted(html: str, action: str, **choice: str) -> str | None:
    """The body of the first form for `action` that offers `choice`, by a field or a button."""
    for form in re.findall(rf'<form\s[^>]*\baction="{re.escape(action)}".*?</form>', html, re.DOTALL):
        fields = []
        for tag, inside in _CONTROL.findall(form):
            control = dict(_ATTRIBUTE.findall(inside))
            field = control.get("name", ""), unescape(control.get("value", "on"))
            is_set = tag == "input" and (control.get("type") == "hidden" or "checked" in control)
            if is_set or (tag == "button" and field in choice.items()):
                fields.append(field)
        if choice.items() <= set(fields):
            return urlencode(fields)
    return None
