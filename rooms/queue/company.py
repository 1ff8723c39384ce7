"""How many other people are on the site, and how many of them wait for a quick match. Bots never count."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from accounts.models import User
from accounts.social import presence
from core import clock
from core.cache import remembered
from economy import tariffs
from gameplay.models import Seat
from rooms.queue import tables

# Every hub and every waiting page asks, so they share one count for this long.
SHARED_SECONDS = 2


class Company(NamedTuple):
    online: int
    waiting: int


class Census(NamedTuple):
    online: set[int]
    waiting: set[int]

    def around(self, user: User) -> Company:
        return Company(*(len(people) - (user.pk in people) for people in self))


def census() -> Census:
    key = f"census:{clock.now_ms() // (1000 * SHARED_SECONDS)}"
    return Census(*remembered(key, _count, seconds=SHARED_SECONDS))


def anyone_could_join(*, besides: Collection[int], stake: int) -> bool:
    """Whether a member is online who neither plays nor waits already, and could pay this stake.

    The census will not do: it may still count as playing those whose match has just ended.
    """
    online = presence.fresh().filter(user__kind=User.Kind.MEMBER).exclude(user__in=besides)
    if stake:
        online = online.filter(user__wallet__balance__gte=tariffs.current_price(stake).must_hold)
    playing = Seat.objects.filter(user=OuterRef("user"), live=True)
    return online.filter(~Exists(playing)).exclude(user__in=tables.waiting().values("pk")).exists()


def _count() -> tuple[set[int], set[int]]:
    waiting = set(tables.waiting().values_list("pk", flat=True))
    return waiting | presence.people_online(), waiting
