"""Who is in a running tournament, who may still come in, and the ways out."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from rooms.lobby import require, table
from rooms.models import Member, Room
from rooms.tournaments.models import Contestant, Tournament


def enter(tournament: Tournament, members: list[Member]) -> None:
    Contestant.objects.bulk_create(
        Contestant(
            tournament=tournament,
            member=each,
            user=each.user,
            bot_name=each.bot_name,
            lent_avatar=each.lent_avatar,
        )
        for each in members
    )


def enter_latecomers(room: Room, tournament: Tournament) -> None:
    if not tournament.is_knockout:
        entered = set(tournament.entrants.values_list("member", flat=True))
        enter(tournament, [each for each in table.players_among(room.roster()) if each.pk not in entered])


def require_open(tournament: Tournament) -> None:
    if tournament.is_knockout:
        raise Refusal("knockout_has_begun", _("Nobody can join a knockout once it has begun."), status=409)
    if not tournament.takes_latecomers:
        raise Refusal("last_round", _("This is the last round, so nobody can join any more."), status=409)


def let_in(tournament: Tournament, member: Member) -> None:
    """They play from the next round on, with whatever they had gained."""
    require_open(tournament)
    Member.objects.filter(pk=member.pk).update(sits_out=False)
    tournament.entrants.filter(member=member).update(dropped=False, why_dropped="")


def has_a_seat_kept(room: Room, user: User | None) -> bool:
    tournament = room.running_tournament
    return bool(user and tournament and tournament.entrants.filter(user=user, dropped=False).exists())


def require_not_playing_on(room: Room, member: Member) -> None:
    if has_a_seat_kept(room, member.user):
        require.no_tournament(room)


def drop(room: Room, member: Member, why: Contestant.Why) -> None:
    """The caller holds the room."""
    if tournament := room.running_tournament:
        mark_dropped(tournament, tournament.entrants.filter(member=member), why)


def mark_dropped(tournament: Tournament, some: QuerySet[Contestant], why: Contestant.Why) -> None:
    # A removal closes the tournament's pages to them, which no later reason undoes.
    some.exclude(why_dropped=Contestant.Why.REMOVED).update(
        dropped=True, why_dropped=why, dropped_in=tournament.round
    )
