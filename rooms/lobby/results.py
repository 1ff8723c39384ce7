"""Brings the end of a match to its room's programme."""

from gameplay import modes
from gameplay.models import Match, Seat
from rooms import programmes
from rooms.league import counting
from rooms.lobby import changes
from rooms.models import Room


def catch_up(room: Room) -> None:
    """Whoever has just seen a match end may ask for the next before the news of the end has come here."""
    uncounted = Match.objects.filter(pk__in=programmes.of(room).live_match_ids())
    if ended := list(uncounted.filter(ended_at__isnull=False).defer("snapshot")):
        for match in ended:
            _count_once(room, match, list(match.seats.select_related("user")))
        room.refresh_from_db()


def count(*, match: Match, seats: list[Seat]) -> None:
    """Called again, it does nothing."""
    room = programmes.room_of(match.pk) if modes.MODES[match.mode].in_a_room else None
    if room and match.pk in programmes.of(room).live_match_ids():
        _count_once(room, match, seats)


def _count_once(room: Room, match: Match, seats: list[Seat]) -> None:
    with changes.changing(room.pk) as room:
        if match.pk in (programme := programmes.of(room)).live_match_ids():
            counting.count_match(room, match, seats)
            programme.count(match, seats)
