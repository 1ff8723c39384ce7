"""Reads what a client sends on a socket."""

import json
from typing import Any

from django.utils.translation import gettext_lazy as _

from core import clock, limits
from core.refusals import Refusal


def parse(text: str | None) -> dict[str, Any]:
    if text is None:
        raise malformed()
    if len(text.encode(errors="replace")) > limits.SOCKET_MESSAGE_BYTES:
        raise Refusal("too_large", _("That message is too large."))
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise malformed() from None
    if not isinstance(message, dict) or not _is_shallow(message, limits.SOCKET_MESSAGE_DEPTH):
        raise malformed()
    return message


class Allowance:
    """A token bucket: a burst at once, and then a steady rate."""

    __slots__ = ("_counted_at", "_left")

    def __init__(self) -> None:
        self._left = float(limits.SOCKET_MESSAGE_BURST)
        self._counted_at = clock.steady()

    def take(self) -> bool:
        now = clock.steady()
        earned = (now - self._counted_at) * limits.SOCKET_MESSAGES_PER_SECOND
        self._left = min(self._left + earned, limits.SOCKET_MESSAGE_BURST) - 1
        self._counted_at = now
        return self._left >= 0


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(each, levels - 1) for each in inner)


def malformed() -> Refusal:
    return Refusal("malformed", _("The site could not read that message."))
