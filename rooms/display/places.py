"""The people in a room, each drawn once for as long as they look the same."""

from django.utils.safestring import SafeString

from rooms.display.drawing import Rows, drawn
from rooms.models import Member


def of(members: list[Member], list_name: str, language: str) -> Rows:
    """A row's id names its list, since one change can take someone from one list to another."""
    by_row = {f"{list_name}-{each.pk}": each for each in members}
    return Rows((row, _place(each, row, language)) for row, each in by_row.items())


def _place(member: Member, row: str, language: str) -> SafeString:
    return drawn(
        "rooms/lobby/parts/seat.html",
        language,
        row=row,
        code=member.room.code,
        member_id=member.pk,
        name=member.name,
        avatar=member.avatar,
        is_host=member.is_host,
        is_ready=member.is_ready and not member.room.keeps_seats,
        is_away=member.sits_out or not member.is_here,
        word=member.status_word,
    )
