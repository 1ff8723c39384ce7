"""Deals a tournament's tables, and takes their results. The caller holds the room."""

import secrets
from datetime import timedelta

from core import clock
from economy.rankings.standings import is_win
from gameplay import modes
from gameplay.matches import dealing
from gameplay.models import Match, Seat
from rooms.models import Level, Member, Room
from rooms.models.programmes import Contestant, Table, Tournament
from rooms.programmes.tournaments import drawing, formats
from rooms.programmes.tournaments.standings import Standings
from rooms.seating import table

# For this long after a page has closed, its owner may only be on the way to the next.
BETWEEN_PAGES = timedelta(seconds=3)


def enter(tournament: Tournament, members: list[Member]) -> None:
    """Those who are entered already stay as they are."""
    entered = set(tournament.entrants.values_list("member", flat=True))
    Contestant.objects.bulk_create(
        Contestant(
            tournament=tournament,
            member=each,
            user=each.user,
            bot_name=each.bot_name,
            lent_avatar=each.lent_avatar,
        )
        for each in members
        if each.pk not in entered
    )


def deal_round(room: Room, standings: Standings) -> None:
    tournament = standings.tournament
    not_again = [] if tournament.is_knockout else standings.tables
    drawn = drawing.draw(standings.positions, tournament.table_size, secrets.SystemRandom(), not_again)
    is_final = tournament.is_knockout and len(drawn) == 1
    _deal_tables(room, standings, tournament.round + 1, dict(enumerate(drawn, 1)), is_final)
    tournament.round += 1
    tournament.save()


def deal_unsettled(room: Room, standings: Standings) -> None:
    tournament, again = standings.tournament, standings.unsettled
    tournament.tables.filter(state=Table.State.UNSETTLED).update(state=Table.State.PLAYED_AGAIN)
    tables = {each.number: each.entrants for each in again}
    _deal_tables(room, standings, tournament.round, tables, again[0].is_final)


def take_result(room: Room, tournament: Tournament, match: Match, seats: list[Seat]) -> Table:
    ended = tournament.tables.get(match=match)
    dropped = {each.pk for each in tournament.entrants.all() if each.is_out_of(ended.round)}
    if ranks := [seat.rank for seat in seats if seat.rank]:
        ended.ranks = formats.with_the_dropped_last(ranks, [each in dropped for each in ended.entrants])
        ended.points = [seat.points for seat in seats]
        ended.someone_acted = table.someone_acted(room, match, seats)
    again = formats.settles_nothing(tournament.format, ended, dropped)
    ended.state = Table.State.UNSETTLED if again else Table.State.SETTLED
    ended.save()
    winners = [each for each in seats if ended.ranks and is_win(ended.ranks, each.number)]
    table.take_back(room, ended.members.all(), seats, winners)
    return ended


def _deal_tables(
    room: Room, standings: Standings, round: int, tables: dict[int, list[int]], is_final: bool
) -> None:
    # Only those who are dealt now: while a table plays again, the others may still be live.
    due = {standings.entrants[pk].member_id for entrant_ids in tables.values() for pk in entrant_ids}
    roster = {each.pk: each for each in room.roster() if each.pk in due}
    busy = table.playing_elsewhere(roster.values())
    for number, entrant_ids in tables.items():
        seated: list[Member] = []
        absences: list[dealing.Absence] = []
        for entrant in (standings.entrants[pk] for pk in entrant_ids):
            # A table that plays again keeps its size, so a house bot sits where a dropped entrant did.
            is_in = not entrant.is_out_of(round)
            member = roster.get(entrant.member_id or 0) if is_in else None
            gone = Member(
                user=entrant.user if is_in else None,
                bot_level=Level.EASY,
                bot_name=entrant.bot_name,
                lent_avatar=entrant.lent_avatar,
            )
            seated.append(member or gone)
            absences.append(_absence(member, entrant.user_id in busy) if gone.user else "")
        match = table.deal(room, modes.TOURNAMENT.name, seated, absences)
        dealt = standings.tournament.tables.create(
            match=match, round=round, number=number, is_final=is_final, entrants=entrant_ids
        )
        dealt.members.add(*(each for each in seated if each.pk and each.seat is not None))


def _absence(member: Member | None, is_busy: bool) -> dealing.Absence:
    if member is None or is_busy:
        return "gave_up"
    return "" if member.has_a_page or clock.now() - member.seen_at < BETWEEN_PAGES else "autopilot"
