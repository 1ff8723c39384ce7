"""Who may look at a match."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from accounts import friends
from accounts.common.refusals import Refusal
from accounts.models import User
from gameplay.models import Match

LARGEST_ID = 2**63 - 1


def visible_match(match_id: int, viewer: User | AnonymousUser) -> Match:
    """Raises Refusal."""
    match = Match.objects.filter(pk=match_id).first() if match_id <= LARGEST_ID else None
    if match is None:
        raise Refusal("not_found", _("There is no such match."), status=404)
    if not may_see(match, viewer):
        raise Refusal("not_seated", _("This match is only for the people who are part of it."), status=403)
    return match


def may_see(match: Match, viewer: User | AnonymousUser) -> bool:
    if match.is_public and not match.is_live:
        return True
    if not isinstance(viewer, User):
        return False
    if match.seats.filter(user=viewer).exists():
        return True
    if match.is_public:
        return match.seats.filter(user__in=friends.friend_ids(viewer)).exists()
    return match.onlookers.filter(pk=viewer.pk).exists()
