"""Moves a tournament on. The caller holds the room, so each step is taken once, and a restart loses none."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from core import clock
from core.refusals import Refusal
from gameplay import modes
from gameplay.matches import dealing
from gameplay.matches.seats import live_matches
from gameplay.models import Match, Seat
from rooms.lobby import line, table
from rooms.lobby.table import HELD_AT_MOST, RETURN_WAIT
from rooms.models import FEWEST_SEATS, Level, Member, Room
from rooms.tournaments import drawing, entrants, formats
from rooms.tournaments.models import Table, Tournament
from rooms.tournaments.standings import Standings

BETWEEN_ROUNDS = timedelta(seconds=15)
# When the site has no table free, or is closed for maintenance.
RETRY_AFTER = timedelta(seconds=3)
# For this long after a page has closed, its owner may only be on the way to the next.
BETWEEN_PAGES = timedelta(seconds=3)


def too_few(players: list[Member]) -> Refusal | None:
    if len(players) >= formats.FEWEST_ENTRANTS:
        return None
    return Refusal(
        "too_few", _("A tournament needs three players. Invite someone, or add a bot."), status=409
    )


def begin(room: Room, players: list[Member]) -> None:
    """Raises NotDealing, and then changes nothing."""
    with transaction.atomic():
        tournament = Tournament.objects.create(
            room=room,
            started_by=room.host,
            format=room.format,
            rounds=room.rounds,
            table_size=room.table_size,
            started_at=clock.now(),
        )
        entrants.enter(tournament, players)
        _deal_round(room, tournament)
    room.members.update(ready=False)
    room.tournament, room.series, room.match, room.starts_at = tournament, None, None, None
    room.match_terms, room.offer, room.missed_start = room.terms, {}, None


def count_in(room: Room, ended: Table, match: Match, seats: list[Seat]) -> None:
    tournament = room.running_tournament
    assert tournament
    dropped = {each.pk for each in tournament.entrants.all() if each.is_out_of(ended.round)}
    if ranks := [seat.rank for seat in seats if seat.rank]:
        ended.ranks = formats.with_the_dropped_last(ranks, [each in dropped for each in ended.entrants])
        ended.points = [seat.points for seat in seats]
        ended.someone_acted = table.someone_acted(room, match, seats)
    again = formats.settles_nothing(tournament.format, ended.outcome, dropped)
    ended.state = Table.State.UNSETTLED if again else Table.State.SETTLED
    ended.save()
    standings = Standings(tournament)
    if not (standings.live or standings.unsettled) and not standings.is_last_round:
        tournament.stopping |= not any(each.someone_acted for each in standings.rounds[tournament.round])
    if not standings.live and (tournament.stopping or _is_decided(standings)):
        _end(room, tournament)
    elif not (tournament.held or tournament.stopping) and (
        again or not (standings.live or standings.unsettled)
    ):
        _schedule(tournament, BETWEEN_ROUNDS)


def tend(room: Room, *, up_since: datetime) -> None:
    now, tournament = clock.now(), room.running_tournament
    due = tournament.next_deal_at if tournament else room.starts_at
    if not due or due > now:
        return
    if tournament and tournament.held:
        stop(room, tournament)
        return
    later = up_since + RETURN_WAIT
    if now >= later:
        try:
            return _deal_next(room, tournament) if tournament else _begin_on_time(room)
        except (dealing.NotDealing, dealing.AlreadyPlaying):
            later = now + RETRY_AFTER
    if tournament:
        _schedule(tournament, later - now)
    else:
        room.starts_at = later


def hold(tournament: Tournament, *, held: bool) -> None:
    if tournament.held != held and not tournament.stopping:
        tournament.held, standings = held, Standings(tournament)
        has_a_deal_to_make = standings.unsettled or not standings.live
        _schedule(tournament, HELD_AT_MOST if held else BETWEEN_ROUNDS if has_a_deal_to_make else None)


def stop(room: Room, tournament: Tournament) -> None:
    """Nothing more is dealt. Tables that are live still count."""
    tournament.stopping = True
    _schedule(tournament, None)
    if not Standings(tournament).live:
        _end(room, tournament)


def _is_decided(standings: Standings) -> bool:
    has_nobody_to_play = standings.tournament.is_knockout and len(standings.still_in) < FEWEST_SEATS
    return not standings.unsettled and (standings.is_last_round or has_nobody_to_play)


def _begin_on_time(room: Room) -> None:
    players = table.players_among(room.roster())
    if too_few(players):
        room.starts_at, room.missed_start = None, room.starts_at
    else:
        begin(room, players)


@transaction.atomic
def _deal_next(room: Room, tournament: Tournament) -> None:
    standings = Standings(tournament)
    if again := standings.unsettled:
        tournament.tables.filter(state=Table.State.UNSETTLED).update(state=Table.State.PLAYED_AGAIN)
        _deal_tables(
            room,
            standings,
            tournament.round,
            {each.number: each.entrants for each in again},
            again[0].is_final,
        )
    elif not standings.live:
        entrants.enter_latecomers(room, tournament)
        _deal_round(room, tournament)
    _schedule(tournament, None)


def _deal_round(room: Room, tournament: Tournament) -> None:
    standings = Standings(tournament)
    if len(standings.still_in) < FEWEST_SEATS:
        stop(room, tournament)
        return
    not_again = [] if tournament.is_knockout else standings.outcomes
    drawn = drawing.draw(standings.positions, tournament.table_size, secrets.SystemRandom(), not_again)
    is_final = tournament.is_knockout and len(drawn) == 1
    _deal_tables(room, standings, tournament.round + 1, dict(enumerate(drawn, 1)), is_final)
    tournament.round += 1
    tournament.save()


def _deal_tables(
    room: Room, standings: Standings, round: int, tables: dict[int, list[int]], is_final: bool
) -> None:
    roster = {each.pk: each for each in room.roster()}
    busy = live_matches([each.user_id for each in roster.values() if each.user_id])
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
        match = dealing.deal(
            mode=modes.TOURNAMENT.name,
            entrants=list(map(table.entrant_of, seated, absences)),
            rules=room.rules,
            clocks=table.clocks_for(room, seated),
        )
        dealt = standings.tournament.tables.create(
            match=match, round=round, number=number, is_final=is_final, entrants=entrant_ids
        )
        for seat, (member, absence) in enumerate(zip(seated, absences, strict=True)):
            if member.pk and absence != "gave_up":
                Member.objects.filter(pk=member.pk).update(seat=seat, table=dealt)


def _absence(member: Member | None, is_busy: bool) -> dealing.Absence:
    if member is None or is_busy:
        return "gave_up"
    return "" if member.has_a_page or clock.now() - member.seen_at < BETWEEN_PAGES else "autopilot"


def _schedule(tournament: Tournament, wait: timedelta | None) -> None:
    tournament.next_deal_at = None if wait is None else clock.now() + wait
    tournament.save()


def _end(room: Room, tournament: Tournament) -> None:
    tournament.final_standings = [each._asdict() for each in Standings(tournament).positions]
    tournament.ended_at, tournament.held = clock.now(), False
    _schedule(tournament, None)
    room.members.exclude(page=None).update(sits_out=False)
    line.move_up(room)
