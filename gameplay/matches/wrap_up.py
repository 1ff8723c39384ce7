"""Tells friends, and the higher apps, that a match has ended."""

from django.db import transaction

from accounts.models import User
from accounts.social import presence
from gameplay import signals
from gameplay.matches import dealing
from gameplay.matches.markers import BATCH, Marker
from gameplay.matches.seats import by_match
from gameplay.models import Match, Seat, user_ids_of

MARKER = Marker("wrap_up_at", "A match could not be wrapped up")


def sweep() -> None:
    matches = list(MARKER.due().defer("snapshot")[:BATCH])
    if seated := by_match(matches):
        _tell_friends([seat for seats in seated.values() for seat in seats])
    for match in matches:
        with MARKER.retrying(match), transaction.atomic():
            if MARKER.clear(match):
                signals.match_ended.send(Match, match=match, seats=seated[match.pk])


@transaction.atomic
def _tell_friends(seats: list[Seat]) -> None:
    """Harmless to repeat, so it is done for a whole batch at once."""
    players = User.objects.filter(pk__in=user_ids_of(seats)).exclude(kind=User.Kind.DELETED)
    user_ids = list(players.values_list("pk", flat=True))
    presence.set_match(user_ids=user_ids, playing=False, watch_url=None)
    # Asked second: the write above has waited for any deal that was seating these people again.
    for seat in Seat.objects.filter(user__in=user_ids, live=True).select_related("match"):
        dealing.show_as_playing(seat.match, [seat])
