"""Who may look at a match."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.social import friends
from core import prepared
from core.refusals import Refusal
from gameplay import signals
from gameplay.matches import seats
from gameplay.models import Match


def visible_match(match_id: int, viewer: User | AnonymousUser) -> Match:
    """Raises Refusal."""
    match = existing_match(match_id)
    require_may_see(match, viewer)
    return match


def existing_match(match_id: int) -> Match:
    if (match := prepared.get(Match, match_id)) is None:
        raise Refusal("not_found", _("There is no such match."), status=404)
    return match


def require_may_see(match: Match, viewer: User | AnonymousUser) -> None:
    if not may_see(match, viewer):
        raise Refusal("not_seated", _("This match is only for the people who are part of it."), status=403)


def may_see(match: Match, viewer: User | AnonymousUser) -> bool:
    if match.is_public and not match.is_live:
        return True
    if not isinstance(viewer, User):
        return False
    if seats.is_seated(viewer, match.pk):
        return True
    if match.is_public:
        return match.seats.filter(user__in=friends.friend_ids(viewer)).exists()
    if match.onlookers.filter(pk=viewer.pk).exists():
        return True
    return any(allowed for _receiver, allowed in signals.looking.send(Match, match=match, user=viewer))
