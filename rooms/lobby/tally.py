"""After a room's match: the players come back, and the winners gain a win."""

from django.db.models import F

from core import clock
from gameplay import modes
from gameplay.models import Match, Seat
from rooms.lobby import changes
from rooms.models import Room


def catch_up(room: Room) -> None:
    """Whoever has just seen the match end may ask for the next before the news of the end has come here."""
    if not (room.playing and room.match_id):
        return
    if match := Match.objects.filter(pk=room.match_id, ended_at__isnull=False).defer("snapshot").first():
        come_back(match=match, seats=list(match.seats.all()))
        room.refresh_from_db()


def come_back(*, match: Match, seats: list[Seat]) -> None:
    """Called again, it does nothing. A void match does not count in the tally."""
    if match.mode != modes.ROOM.name:
        return
    for room_id in Room.objects.filter(match=match, playing=True).values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            if not (room.playing and room.match_id == match.pk):
                continue
            room.playing = False
            ranked = [seat.number for seat in seats if seat.rank]
            winners = [seat.number for seat in seats if seat.won]
            room.members.filter(seat__in=ranked).update(played=F("played") + 1)
            room.members.filter(seat__in=winners).update(wins=F("wins") + 1)
            room.members.exclude(seat=None).update(seat=None, seen_at=clock.now())
