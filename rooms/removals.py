"""Takes someone out of rooms, invitations and the queue when they are blocked, suspended or gone."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from rooms.lobby import changes, invitations, leaving
from rooms.models import Invitation, Member
from rooms.queue import tickets
from rooms.tournaments import entrants


def keep_apart(*, user: User, blocked: User) -> None:
    tickets.part(user=user, other_id=blocked.pk)
    if member := changes.membership(user):
        # Even a change of nothing makes the user's page drop what the blocked person has said.
        with changes.changing(member.room_id) as room:
            # Their bots first, since their own going may set off a deal.
            for each in sorted(room.everyone(), key=lambda each: not each.is_bot):
                if room.host == user and each.user and blocked in (each.user, each.user.owner):
                    leaving.put_out(room, each, Member.State.LEFT)
    to_blocked = Q(recipient=blocked) & (Q(sender=user) | Q(room__host=user))
    invitations.withdraw(Invitation.objects.filter(to_blocked | Q(sender=blocked, recipient=user)))


def log_out(*, user: User | None) -> None:
    """A guest can never log in again, so their seat need not wait for them."""
    if user and user.is_guest:
        entrants.withdraw(user=user)
        leaving.leave(user=user)


def require_in_no_room(*, user: User) -> None:
    if changes.membership(user):
        raise Refusal("in_a_room", _("In a room"), status=409)


def take_out(*, user: User) -> None:
    for ticket in tickets.pairings(user).asking:
        tickets.part(user=user, other_id=ticket.user_id)
    tickets.give_up(user=user)
    entrants.withdraw(user=user)
    leaving.leave(user=user)
    invitations.withdraw(Invitation.objects.filter(Q(sender=user) | Q(recipient=user)))
