"""Who may look at a match."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation import reports
from accounts.social import friends
from core.database import one_or_none
from core.refusals import Refusal
from gameplay import signals
from gameplay.matches import seats
from gameplay.models import Match, Seat


def visible_match(match_id: int, viewer: User | AnonymousUser) -> Match:
    """Raises Refusal."""
    match = existing_match(match_id)
    require_may_see(match, viewer)
    return match


def existing_match(match_id: int) -> Match:
    if (match := one_or_none(Match.objects.filter(pk=match_id))) is None:
        raise Refusal("not_found", _("There is no such match."), status=404)
    return match


def require_may_see(match: Match, viewer: User | AnonymousUser) -> None:
    if may_see(match, viewer):
        return
    if isinstance(viewer, User) and seats.seat_of(viewer, match.pk):
        raise ShutOut
    raise Refusal("not_seated", _("This match is only for the people who are part of it."), status=403)


class ShutOut(Refusal):
    # Their page offers no way back to the seat.
    is_for_good = True

    def __init__(self) -> None:
        message = _("You have been put out of the room, so this match is closed to you.")
        super().__init__("not_seated", message, status=403)


def may_see(match: Match, viewer: User | AnonymousUser) -> bool:
    is_an_outsider = settings.UNO_PRIVATE and isinstance(viewer, User) and viewer.is_guest
    if match.is_public and not match.is_live and not is_an_outsider:
        return True
    if not isinstance(viewer, User):
        return False
    if (seat := seats.seat_of(viewer, match.pk)) and not seat.removed_at:
        return True
    if viewer.moderates and not match.is_live and reports.waiting_for(viewer).filter(match_id=match.pk):
        return True
    if match.is_public:
        return match.seats.filter(user__in=friends.friend_ids(viewer)).exists()
    if match.onlookers.filter(pk=viewer.pk).exists():
        return True
    return any(allowed for _receiver, allowed in signals.looking.send(Match, match=match, user=viewer))


def last_met_in(user: User, other: User) -> int | None:
    """The latest of `other`'s matches in which `user` had a seat, or which they were let in to watch."""
    own, watched = Seat.objects.filter(user=user).values("match"), user.watched_matches.values("pk")
    shared = Seat.objects.filter(Q(match__in=own) | Q(match__in=watched), user=other)
    return shared.order_by("match_id").values_list("match_id", flat=True).last()
