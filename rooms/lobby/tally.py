"""After a room's match: the players come back, the winners gain a win, and a series moves on."""

from collections.abc import Iterable

from django.db.models import F, Q

from core import clock
from gameplay import modes
from gameplay.models import Match, Seat, user_ids_of
from rooms.lobby import changes
from rooms.models import Room
from rooms.series import hands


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
            room.members.filter(_in(seat for seat in seats if seat.rank)).update(played=F("played") + 1)
            room.members.filter(_in(seat for seat in seats if seat.won)).update(wins=F("wins") + 1)
            room.members.exclude(seat=None).update(seat=None, seen_at=clock.now())
            if series := room.running_series:
                hands.count_in(room, series, match, seats)
            if not room.running_series:
                # Whoever is not there still blocks nobody.
                room.members.exclude(page=None).update(sits_out=False)


def _in(seats: Iterable[Seat]) -> Q:
    """A seat that was given up is no longer its member's, but its result is."""
    listed = list(seats)
    return Q(seat__in=[seat.number for seat in listed]) | Q(user__in=user_ids_of(listed))
