"""Seats a room's people at a match."""

from collections.abc import Mapping

from gameplay import modes
from gameplay.matches import dealing
from gameplay.models import Match
from rooms.lobby import sides
from rooms.models import Member, Room


def players_among(roster: list[Member]) -> list[Member]:
    return [each for each in roster if not each.sits_out]


def deal(room: Room, players: list[Member], absences: Mapping[int, dealing.Absence] | None = None) -> Match:
    """The caller holds the room. `absences` go by member."""
    seated = sides.in_seat_order(players) if room.teams else players
    entrants = [
        dealing.Entrant(
            each.user, each.bot_level, bot_name=each.bot_name, absence=(absences or {}).get(each.pk, "")
        )
        for each in seated
    ]
    untimed = tuple(seat for seat, each in enumerate(seated) if each.untimed and room.turn_seconds)
    room.match = match = dealing.deal(
        mode=modes.ROOM.name,
        entrants=entrants,
        rules=room.rules,
        clocks=room.clocks._replace(untimed=untimed),
        for_gold=room.for_gold,
    )
    room.playing, room.match_terms, room.offer = True, room.terms, {}
    for number, (member, entrant) in enumerate(zip(seated, entrants, strict=True)):
        member.seat, member.ready = None if entrant.absence == "gave_up" else number, False
    Member.objects.bulk_update(seated, ["seat", "ready"])
    watching = room.members.filter(state=Member.State.IN, sits_out=True)
    match.onlookers.add(*watching.values_list("user", flat=True))
    return match
