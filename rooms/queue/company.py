"""How many other people are on the site, and how many of them wait for a quick match. Bots never count."""

from typing import NamedTuple

from accounts.models import User
from accounts.social import presence
from core import clock
from core.cache import remembered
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


def _count() -> tuple[set[int], set[int]]:
    waiting = set(tables.waiting().values_list("pk", flat=True))
    return waiting | presence.people_online(), waiting
