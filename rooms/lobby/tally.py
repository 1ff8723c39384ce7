"""After a room's match: the players come back, winners gain a win, and a series or tournament moves on."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from core import clock
from economy.rankings.standings import is_win
from gameplay import modes
from gameplay.models import Match, Seat, user_ids_of
from rooms.lobby import changes
from rooms.models import Member, Room
from rooms.series import hands
from rooms.tournaments import rounds
from rooms.tournaments.models import Table


def catch_up(room: Room) -> None:
    """Whoever has just seen a match end may ask for the next before the news of the end has come here."""
    if tournament := room.running_tournament:
        uncounted = Match.objects.filter(pk__in=tournament.tables.filter(state=Table.State.LIVE).values("pk"))
    elif room.playing and room.match_id:
        uncounted = Match.objects.filter(pk=room.match_id)
    else:
        return
    if ended := list(uncounted.filter(ended_at__isnull=False).defer("snapshot")):
        for match in ended:
            come_back(match=match, seats=list(match.seats.all()))
        room.refresh_from_db()


def come_back(*, match: Match, seats: list[Seat]) -> None:
    """Called again, it does nothing. A void match does not count in the tally."""
    if match.mode == modes.ROOM.name:
        _from_the_rooms_table(match, seats)
    elif match.mode == modes.TOURNAMENT.name:
        _from_a_tournaments_table(match, seats)


def _from_the_rooms_table(match: Match, seats: list[Seat]) -> None:
    for room_id in Room.objects.filter(match=match, playing=True).values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            if not (room.playing and room.match_id == match.pk):
                continue
            room.playing = False
            _count(room, room.members.exclude(seat=None), seats, [each for each in seats if each.won])
            if series := room.running_series:
                hands.count_in(room, series, match, seats)
            if not room.running_series:
                # Whoever is not there still blocks nobody.
                room.members.exclude(page=None).update(sits_out=False)


def _from_a_tournaments_table(match: Match, seats: list[Seat]) -> None:
    uncounted = Table.objects.filter(match=match, state=Table.State.LIVE)
    for room_id in uncounted.values_list("tournament__room", flat=True):
        with changes.changing(room_id) as room:
            if table := uncounted.first():
                rounds.count_in(room, table, match, seats)
                winners = [each for each in seats if table.ranks and is_win(table.ranks, each.number)]
                _count(room, table.members.all(), seats, winners)


def _count(room: Room, seated: QuerySet[Member], seats: list[Seat], winners: list[Seat]) -> None:
    def members_at(some: Iterable[Seat]) -> QuerySet[Member]:
        """A seat that was given up is no longer its member's, but its result is."""
        listed = list(some)
        still_there = seated.filter(seat__in=[seat.number for seat in listed]).values("pk")
        return room.members.filter(Q(pk__in=still_there) | Q(user__in=user_ids_of(listed)))

    members_at(seat for seat in seats if seat.rank).update(played=F("played") + 1)
    members_at(winners).update(wins=F("wins") + 1)
    seated.update(seat=None, table=None, seen_at=clock.now())
