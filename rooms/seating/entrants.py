"""The seats that a room keeps for a tournament's entrants. With none under way, it keeps none."""

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from rooms.models import Member, Room
from rooms.models.programmes import Contestant


def has_a_seat_kept(room: Room, user: User | None) -> bool:
    tournament = room.running_tournament
    return bool(user and tournament and tournament.entrants.filter(user=user, dropped=False).exists())


def bar_to_latecomers(room: Room) -> Refusal | None:
    if (tournament := room.running_tournament) is None or tournament.takes_latecomers:
        return None
    if tournament.is_knockout:
        return Refusal("knockout_has_begun", _("Nobody can join a knockout once it has begun."), status=409)
    return Refusal("last_round", _("This is the last round, so nobody can join any more."), status=409)


def let_in(room: Room, member: Member) -> None:
    """They play from the next round on, with whatever they had gained."""
    if tournament := room.running_tournament:
        room.members.filter(pk=member.pk).update(sits_out=False)
        tournament.entrants.filter(member=member).update(dropped=False, why_dropped="")


def drop(room: Room, why: Contestant.Why, **which: object) -> None:
    """`which` is a filter for entrants."""
    if tournament := room.running_tournament:
        # A removal closes the tournament's pages to them, which no later reason undoes.
        chosen = tournament.entrants.filter(**which).exclude(why_dropped=Contestant.Why.REMOVED)
        chosen.update(dropped=True, why_dropped=why, dropped_in=tournament.round)
