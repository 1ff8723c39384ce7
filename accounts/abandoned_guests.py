"""Pruning the guests who have no way back."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import ProtectedError

from accounts import personal_data, signals
from accounts.models import GuestLogin, User
from core import clock
from core.database import DATABASE_TROUBLE
from core.refusals import Refusal

logger = logging.getLogger(__name__)

# The people whom a guest has just played with still see the name in their results, tally and chat.
GRACE = timedelta(days=1)
NOTICED_PER_SWEEP = 500
PRUNED_PER_SWEEP = 10


def sweep() -> None:
    now = clock.now()
    ended = GuestLogin.objects.filter(session=None)
    unnoticed = list(ended.filter(prune_at=None).values_list("pk", flat=True)[:NOTICED_PER_SWEEP])
    due = list(ended.filter(prune_at__lte=now).select_related("user")[:PRUNED_PER_SWEEP])
    # The due ones too, so that a guest who cannot go yet does not hold up those behind.
    if waiting := [*unnoticed, *(login.pk for login in due)]:
        ended.filter(pk__in=waiting).update(prune_at=now + GRACE)
    for login in due:
        try:
            with suppress(Refusal):
                _prune(login.user)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("Guest %s could not be pruned, and will be tried again", login.pk)


@transaction.atomic
def _prune(user: User) -> None:
    """Raises Refusal for someone who is still in a room, a match or a group."""
    (user,) = User.objects.lock(user)
    GuestLogin.objects.filter(user=user).delete()
    if not user.is_guest:
        return
    signals.pruning.send(User, user=user)
    personal_data.delete_account(user=user)
    # A seat in a stored match protects the emptied row.
    with suppress(ProtectedError):
        user.delete()
