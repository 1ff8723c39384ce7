"""Room codes: short enough to read aloud, and too many to guess."""

import secrets
import unicodedata

from django.http import HttpRequest

from core.requests import address_of
from rooms import limits
from rooms.lobby import refusals, results
from rooms.models import Member, Room

LENGTH = 8
# No character looks like another: 29 ** 8 codes, about 500 billion.
ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans(
    "OILBSUZ|〇" + "АВСЕНКМОРТХУІЗ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "01185V210" + "A8CEHKM0PTXY13" + "A8E2H1KMN0PTYX",
)


def generate() -> str:
    return "".join(secrets.choice(ALPHABET) for _each in range(LENGTH))


def unused() -> str:
    return next(code for code in iter(generate, None) if not Room.objects.filter(code=code).exists())


def normalise(typed: str) -> str:
    """The code that was meant, or "" if this cannot be one. A whole pasted link counts as its code."""
    text = unicodedata.normalize("NFKC", typed).rpartition("/rooms/")[2].partition("/")[0]
    code = "".join(filter(str.isalnum, text.upper().translate(_LOOK_ALIKES)))
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""


def find(request: HttpRequest, typed: str) -> Room:
    """The open room with this code. Each wrong try counts against the address that it came from."""
    address = address_of(request)
    room = Room.objects.filter(code=normalise(typed)).select_related("host").first()
    # Once the tries are used up a right guess must fail too, though not for those already in the room.
    if not (
        room and request.user.pk and room.members.filter(user=request.user.pk, state=Member.State.IN).exists()
    ):
        limits.WRONG_CODES.check(address)
    if room is None:
        limits.WRONG_CODES.take(address)
        raise refusals.unknown()
    if room.expired:
        raise refusals.expired(room)
    results.catch_up(room)
    return room
