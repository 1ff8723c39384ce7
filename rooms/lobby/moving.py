"""A guest takes their seat to another browser: by a private link, or by asking. Never by a name alone."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.auth import credentials
from accounts.entrance import guests
from accounts.identity import names
from accounts.identity.names import isolated
from accounts.models import User
from core import clock
from core.refusals import Refusal
from core.requests import address_of
from rooms import limits
from rooms.lobby import changes, joining, leaving, sharing
from rooms.models import Member, Room, SeatClaim

SESSION_KEY = "seat_claim"
# Changing it would spend every private link that is out.
LINK_SALT = "rooms.lobby.moving"


def private_link(request: HttpRequest, room: Room, member: Member) -> str:
    """Empty for someone with an account, who can simply log in."""
    if not (isinstance(request.user, User) and request.user.is_guest):
        return ""
    return sharing.site_url(request) + reverse("room_seat", args=[room.code, member.pk, _key(member)])


def linked_member(room: Room, member_id: int, key: str) -> Member:
    member = next((each for each in _guests(room) if each.pk == member_id), None)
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


def claim(*, request: HttpRequest, room: Room, name: str) -> None:
    require_no_account(request)
    with changes.changing(room.pk) as room:
        if isinstance(request.user, User):
            joining.require_welcome(room, request.user)
        member = next((each for each in _guests(room) if names.fold(each.name) == names.fold(name)), None)
        if member is None:
            raise Refusal("no_such_member", _("No guest in this room has that name."), status=404)
        if _claims(room).filter(member=member, granted=True).exists():
            raise Refusal("being_moved", _("That seat is being handed over just now."), status=409)
        limits.SEAT_CLAIMS.take(address_of(request))
        secret = request.session[SESSION_KEY] = secrets.token_hex()
        number = 1000 + secrets.randbelow(9000)
        SeatClaim(
            member=member, secret_hash=credentials.hash_token(secret), number=number, at=clock.now()
        ).save()


def own_claim(request: HttpRequest, room: Room) -> SeatClaim | None:
    return (
        _claims(room).filter(secret_hash=credentials.hash_token(request.session.get(SESSION_KEY, ""))).first()
    )


def withdraw(*, request: HttpRequest, room: Room) -> None:
    if asked := own_claim(request, room):
        with changes.changing(room.pk):
            asked.delete()


def unanswered(room: Room) -> list[tuple[SeatClaim, list[Member | None]]]:
    """Each with those who may answer it."""
    return [
        (each, [each.member, _judge_of(room, each.member)]) for each in _claims(room).filter(granted=False)
    ]


def answer(*, room: Room, user: User, number: int, allow: bool) -> None:
    """The guest may answer. So may the judge, who can allow it only once that guest has been gone a while."""
    with changes.by_member(room, user) as (room, member):
        asked = next(
            (each for each, judges in unanswered(room) if each.number == number and member in judges), None
        )
        if asked is None:
            raise Refusal("no_claim", _("Nobody is waiting for that seat any more."), status=409)
        if not allow:
            asked.delete()
        elif asked.member != member and clock.now() - asked.member.seen_at < Member.SILENCE:
            message = _("%(name)s was here just now, and can allow it. Or try again in half a minute.")
            raise Refusal("still_here", message % {"name": isolated(asked.member.name)}, status=409)
        else:
            asked.granted = True
            asked.save(update_fields=["granted"])


@transaction.atomic
def move_by_claim(*, request: HttpRequest, granted: SeatClaim) -> None:
    require_no_account(request)
    guest = granted.member.user
    assert guest
    (guest,) = User.objects.lock(guest)
    if guest.is_guest and SeatClaim.objects.filter(secret_hash=granted.secret_hash, granted=True).delete()[0]:
        guests.move_here(request=request, guest=guest)


def require_no_account(request: HttpRequest) -> None:
    if request.user.is_authenticated and not request.user.is_guest:
        message = _("This browser is logged in to an account. Log out first to carry on as a guest.")
        raise Refusal("has_an_account", message, status=409)


def _judge_of(room: Room, guest: Member) -> Member | None:
    """The host, or for the host's own seat whoever would succeed them."""
    others = [each for each in leaving.heirs(room) if each != guest]
    return min(others, key=lambda each: each.user_id != room.host_id, default=None)


def _guests(room: Room) -> list[Member]:
    return [each for each in room.everyone() if each.user and each.user.is_guest]


def _claims(room: Room) -> QuerySet[SeatClaim]:
    fresh = SeatClaim.objects.filter(member__room=room, at__gt=clock.now() - SeatClaim.PATIENCE)
    return fresh.filter(member__user__kind=User.Kind.GUEST).select_related("member__user").order_by("at")


def _key(member: Member) -> str:
    """It follows from this stay and the present log-in, so it is spent once either has ended."""
    assert member.user
    stay = f"{member.pk} {member.joined_at.timestamp()} {guests.session_key_of(member.user)}"
    return salted_hmac(LINK_SALT, stay, algorithm="sha256").hexdigest()[:32]
