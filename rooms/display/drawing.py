"""HTML that is drawn once for each language and set of values, whoever is shown it."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_INDENT = re.compile(r"\n\s*")


class Rows(dict[str, SafeString]):
    """The elements of a list, by id. An open page is sent those that have changed."""

    def __str__(self) -> SafeString:
        return SafeString("".join(self.values()))


Part = SafeString | Rows


def render(template: str, context: dict[str, Any]) -> SafeString:
    return SafeString(_INDENT.sub(" ", render_to_string(template, context)).strip())


# A full room has some 600 rows on its pages.
@lru_cache(maxsize=8192)
def drawn(template: str, language: str, **values: Hashable) -> SafeString:
    """`language` is the active one. No value may be a model, which equals its own earlier self."""
    return render(template, values)
