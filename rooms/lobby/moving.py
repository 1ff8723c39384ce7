"""A guest takes their seat to another browser by a private link."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.entrance import guests
from accounts.models import User
from core.refusals import Refusal
from rooms.lobby import sharing
from rooms.models import Member, Room
from rooms.models.browsers import SeatClaim

# Changing it would spend every private link that is out.
LINK_SALT = "rooms.lobby.moving"


def private_link(request: HttpRequest, room: Room, member: Member) -> str:
    """Empty for someone with an account, who can simply log in."""
    if not (isinstance(request.user, User) and request.user.is_guest):
        return ""
    return sharing.site_url(request) + reverse("room_seat", args=[room.code, member.pk, _key(member)])


def linked_member(room: Room, member_id: int, key: str) -> Member:
    guests_in = room.members.filter(state=Member.State.IN, user__kind=User.Kind.GUEST)
    member = guests_in.filter(pk=member_id).select_related("user").first()
    if member is None or not constant_time_compare(key, _key(member)):
        message = _("That private link has been used, or its seat is gone.")
        raise Refusal("link_spent", message, status=410)
    return member


@transaction.atomic
def move_by_link(*, request: HttpRequest, room: Room, member_id: int, key: str) -> None:
    require_no_account(request)
    guest = linked_member(room, member_id, key).user
    assert guest
    # Asked again under the lock, so that the link works only once.
    User.objects.lock(guest)
    SeatClaim.objects.filter(member=linked_member(room, member_id, key)).delete()
    guests.move_here(request=request, guest=guest)


def require_no_account(request: HttpRequest) -> None:
    if request.user.is_authenticated and not request.user.is_guest:
        message = _("This browser is logged in to an account. Log out first to carry on as a guest.")
        raise Refusal("has_an_account", message, status=409)


def _key(member: Member) -> str:
    """It follows from this stay and the present log-in, so it is spent once either has ended."""
    assert member.user
    stay = f"{member.pk} {member.joined_at.timestamp()} {guests.session_key_of(member.user)}"
    return salted_hmac(LINK_SALT, stay, algorithm="sha256").hexdigest()[:32]
