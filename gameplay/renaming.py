"""Tells the tables that show someone's name that it has changed."""

from accounts.models import User
from core import bus
from gameplay.matches import store
from gameplay.models import Match, Seat


def tell_tables(user: User) -> None:
    """Also those at which they have given up their seat."""
    seats = Seat.objects.filter(user=user, match__status=Match.Status.LIVE)
    for match_id in seats.values_list("match", flat=True):
        bus.publish_on_commit(store.topic(match_id), {"renamed": user.pk})
