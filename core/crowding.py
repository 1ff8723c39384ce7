"""Whether the site has more to do than it can. Web processes report it, and every process can ask.

| Sign | Means | Follows |
|---|---|---|
| `full` | Those who are playing would notice one more table | No match is dealt |
| `shut_out` | Seated people are waiting to be let in to their tables | Clocks that wait for them wait on |
"""

from typing import Literal

from django.core.cache import cache
from redis import RedisError

from core import clock, memory

Sign = Literal["full", "shut_out"]

REMEMBERED_SECONDS = 120
FULL_FOR_MS = 2000

_unshared: set[Sign] = memory.hold(set())


def notice(sign: Sign) -> None:
    """Costs nothing, so the loop may call it. `share` passes it on."""
    _unshared.add(sign)


def share() -> None:
    while _unshared:
        cache.set(f"crowding:{_unshared.pop()}", clock.now_ms(), REMEMBERED_SECONDS)


def last_seen(sign: Sign) -> int:
    """In ms since the epoch, or 0 if not lately."""
    try:
        at: int = cache.get(f"crowding:{sign}", 0)
    except RedisError:
        return 0
    # A system clock that was set back would leave it in the future.
    return at if at - clock.now_ms() < FULL_FOR_MS else 0


def last_full() -> int:
    return max(last_seen("full"), last_seen("shut_out"))


def is_full() -> bool:
    return clock.now_ms() - last_full() < FULL_FOR_MS
