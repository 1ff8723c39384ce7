"""Seats a room's people at a match."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Q

from core import clock
from gameplay import modes
from gameplay.engine import Clocks
from gameplay.matches import dealing, store
from gameplay.models import Match, Seat, user_ids_of
from rooms.lobby import sides
from rooms.models import Member, Room

# A break in a series or a tournament.
HELD_AT_MOST = timedelta(hours=24)
# After an outage, for the pages to come back before anyone is taken for absent.
RETURN_WAIT = timedelta(seconds=15)


def players_among(roster: list[Member]) -> list[Member]:
    return [each for each in roster if not (each.sits_out or each.watching)]


def deal(room: Room, players: list[Member], absences: Mapping[int, dealing.Absence] | None = None) -> Match:
    """The caller holds the room. `absences` go by member."""
    seated = sides.in_seat_order(players) if room.teams else players
    entrants = [entrant_of(each, (absences or {}).get(each.pk, "")) for each in seated]
    room.match = match = dealing.deal(
        mode=modes.ROOM.name,
        entrants=entrants,
        rules=room.rules,
        clocks=clocks_for(room, seated),
        for_gold=room.for_gold,
    )
    room.playing, room.match_terms, room.offer = True, room.terms, {}
    for number, (member, entrant) in enumerate(zip(seated, entrants, strict=True)):
        member.seat, member.ready = None if entrant.absence == "gave_up" else number, False
    Member.objects.bulk_update(seated, ["seat", "ready"])
    looking_on = room.members.filter(Q(sits_out=True) | Q(watching=True), state=Member.State.IN)
    match.onlookers.add(*looking_on.values_list("user", flat=True))
    return match


def entrant_of(member: Member, absence: dealing.Absence) -> dealing.Entrant:
    return dealing.Entrant(
        member.user,
        member.bot_level,
        bot_name=member.bot_name,
        absence=absence,
        lent_avatar=member.lent_avatar,
    )


def clocks_for(room: Room, seated: list[Member]) -> Clocks:
    untimed = tuple(seat for seat, each in enumerate(seated) if each.untimed and room.turn_seconds)
    return room.clocks._replace(untimed=untimed)


def someone_acted(room: Room, match: Match, seats: list[Seat]) -> bool:
    """Whether a person made a decision in a match that has been played out. It also notes who was absent."""
    pilots = store.load(match.pk).pilots
    # A page that died without a word must not pass for present, and hold up hand after hand.
    silent = user_ids_of(seat for seat in seats if pilots[seat.number].autopilot)
    open_page = Q(open_pages__seen_at__gt=clock.now() - Member.SILENCE)
    room.members.filter(user__in=silent).exclude(open_page).update(page=None)
    return any(pilots[seat.number].acted for seat in seats if not seat.is_bot)


def room_ids_of(match_id: int) -> list[int]:
    """The room whose latest match or tournament it belongs to, if there is one."""
    at_one_table = Room.objects.filter(match=match_id).values_list("pk", flat=True)
    return list(at_one_table or Room.objects.filter(tournament__tables=match_id).values_list("pk", flat=True))
