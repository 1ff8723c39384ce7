"""After a room's match: the players come back, and the winners gain a win."""

from django.db.models import F

from core import clock
from gameplay import modes
from gameplay.models import Match, Seat
from rooms.lobby import changes
from rooms.models import Room


def come_back(*, match: Match, seats: list[Seat]) -> None:
    """A void match does not count in the tally."""
    if match.mode != modes.ROOM.name:
        return
    for room_id in Room.objects.filter(match=match).values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            room.playing = False
            ranked = [seat.number for seat in seats if seat.rank]
            winners = [seat.number for seat in seats if seat.rank == 1]
            room.members.filter(seat__in=ranked).update(played=F("played") + 1)
            room.members.filter(seat__in=winners).update(wins=F("wins") + 1)
            room.members.exclude(seat=None).update(seat=None, seen_at=clock.now())
