"""Takes someone out of rooms, invitations and the queue when they are blocked, suspended or gone."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from rooms.lobby import changes, invitations, leaving
from rooms.models.groups import Belonging
from rooms.models.invitations import Invitation
from rooms.models.programmes import Contestant
from rooms.queue import tickets


def keep_apart(*, user: User, blocked: User) -> None:
    tickets.part(user=user, other_id=blocked.pk)
    if member := changes.membership(user):
        # Even a change of nothing makes the user's page drop what the blocked person has said.
        with changes.changing(member.room_id) as room:
            if room.host == user:
                leaving.put_out_with_bots(room, blocked)
    to_blocked = Q(recipient=blocked) & (Q(sender=user) | Q(room__host=user))
    invitations.withdraw(Invitation.objects.filter(to_blocked | Q(sender=blocked, recipient=user)))


def log_out(*, user: User | None) -> None:
    """A guest can never log in again, so their seat need not wait for them."""
    if user and user.is_guest:
        leaving.put_out_everywhere(user, Contestant.Why.GONE)


def require_no_place(*, user: User) -> None:
    """A guest who belongs to a group can always get their place back at its door."""
    if changes.membership(user) or user.belongings.filter(state=Belonging.State.BELONGS).exists():
        raise Refusal("in_a_room", _("In a room"), status=409)


def take_out(*, user: User, why: Contestant.Why = Contestant.Why.SUSPENDED) -> None:
    for ticket in tickets.pairings(user).asking:
        tickets.part(user=user, other_id=ticket.user_id)
    tickets.give_up(user=user)
    leaving.put_out_everywhere(user, why)
    invitations.withdraw(Invitation.objects.filter(Q(sender=user) | Q(recipient=user)))
