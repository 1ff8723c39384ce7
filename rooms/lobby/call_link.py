"""The link of a voice or video call, which the host pins for those in the room."""

from urllib.parse import urlsplit

from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation import silence
from core.refusals import Refusal
from rooms.lobby import changes
from rooms.models import Room

NOT_A_LINK = _("Paste the call’s link alone. It starts with https://.")


def pin(*, room: Room, host: User, link: str) -> None:
    """`link` is a valid HTTPS address, or empty to unpin."""
    with changes.by_host(room, host) as room:
        if link:
            silence.require_voice(host)
        room.call_link, room.call_pinned_by = link and _plain(link), host if link else None


def host_name(link: str) -> str:
    return urlsplit(link).hostname or ""


def _plain(link: str) -> str:
    """So that the name which is shown is the one that a browser will open, and passes for no other."""
    parts = urlsplit(link)
    try:
        port = f":{parts.port}" if parts.port else ""
        plain = parts._replace(netloc=punycode(host_name(link)) + port).geturl()
    except ValueError:
        plain = ""
    if not 0 < len(plain) <= Room.LONGEST_CALL_LINK or not set(parts.netloc).isdisjoint("@[\\"):
        raise Refusal("bad_input", NOT_A_LINK)
    return plain
