"""What follows the end of a match, outside the transaction that pays for it.

That transaction leaves a marker, `Match.wrap_up_at`. The receivers of `match_ended` run in the one that
clears it, so what they write is written exactly once, and their failure cannot touch the match or its gold.
"""

import logging

from django.db import transaction

from accounts.models import User
from accounts.social import presence
from core import clock
from gameplay import signals
from gameplay.matches import dealing
from gameplay.models import Match, Seat, user_ids_of

logger = logging.getLogger(__name__)

# Not the time of the end, which a system clock that is set back would leave in the future.
AT_ONCE = 0
RETRY_MS = 10_000
BATCH = 100


def sweep() -> None:
    due = Match.objects.filter(wrap_up_at__lte=clock.now_ms()).order_by("wrap_up_at", "pk")
    if matches := list(due.defer("snapshot").prefetch_related("seats")[:BATCH]):
        _tell_friends([seat for match in matches for seat in match.seats.all()])
        for match in matches:
            _tell_higher_apps(match)


@transaction.atomic
def _tell_friends(seats: list[Seat]) -> None:
    """Harmless to repeat, so it is done for a whole batch at once."""
    players = User.objects.filter(pk__in=user_ids_of(seats)).exclude(kind=User.Kind.DELETED)
    user_ids = list(players.values_list("pk", flat=True))
    presence.set_match(user_ids=user_ids, playing=False, watch_url=None)
    # Asked second: the write above has waited for any deal that was seating these people again.
    for seat in Seat.objects.filter(user__in=user_ids, live=True).select_related("match"):
        dealing.show_as_playing(seat.match, [seat])


def _tell_higher_apps(match: Match) -> None:
    marked = Match.objects.filter(pk=match.pk, wrap_up_at__isnull=False)
    try:
        with transaction.atomic():
            if marked.update(wrap_up_at=None):
                signals.match_ended.send(Match, match=match, seats=list(match.seats.all()))
    except Exception:
        # If it is the database that is away, this raises too, and the sweep reports that instead.
        marked.update(wrap_up_at=clock.now_ms() + RETRY_MS)
        logger.exception(
            "A match could not be wrapped up, and will be tried again", extra={"match": match.pk}
        )
