"""The last hour of the Prometheus histograms, added up over all processes in the cache."""

import threading
from collections import Counter
from contextlib import suppress
from math import inf
from typing import NamedTuple

from django.core.cache import cache
from prometheus_client import Histogram
from redis import RedisError

from core import clock
from gameplay.matches.metrics import CLOCK_LATENESS, MOVE_LATENCY

HISTOGRAMS = {"moves": MOVE_LATENCY, "clocks": CLOCK_LATENESS}
SHARE_SECONDS = 5
SLOT_SECONDS, SLOTS = 300, 12

_shared: Counter[tuple[str, float]] = Counter()
_sharing = threading.Lock()


class Timing(NamedTuple):
    """Half of them, and 99 in 100, took at most so many ms. None: longer than the histogram can tell."""

    events: int
    half: int | None
    nearly_all: int | None
    longest_told: int


def share() -> None:
    """Adds what this process has measured since the last time."""
    with _sharing, suppress(RedisError):
        for name, histogram in HISTOGRAMS.items():
            for bound, total in _buckets(histogram).items():
                if more := total - _shared[name, bound]:
                    key = _key(name, _slot(), bound)
                    cache.add(key, 0, SLOT_SECONDS * (SLOTS + 1))
                    cache.incr(key, more)
                    _shared[name, bound] = total


def last_hour(name: str) -> Timing | None:
    bounds, slots = list(_buckets(HISTOGRAMS[name])), range(_slot() - SLOTS + 1, _slot() + 1)
    try:
        stored = cache.get_many([_key(name, slot, bound) for slot in slots for bound in bounds])
    except RedisError:
        return None
    within = [sum(stored.get(_key(name, slot, each), 0) for slot in slots) for each in bounds]

    def at_most(part: float) -> int | None:
        bound = next(each for each, count in zip(bounds, within, strict=True) if count >= part * within[-1])
        return round(bound * 1000) if bound < inf else None

    return Timing(within[-1], at_most(0.5), at_most(0.99), round(bounds[-2] * 1000)) if within[-1] else None


def _buckets(histogram: Histogram) -> dict[float, int]:
    """How many took at most so long, by each upper bound."""
    (metric,) = histogram.collect()
    return {float(each.labels["le"]): int(each.value) for each in metric.samples if "le" in each.labels}


def _slot() -> int:
    return clock.now_ms() // 1000 // SLOT_SECONDS


def _key(name: str, slot: int, bound: float) -> str:
    return f"timing:{name}:{slot}:{bound}"
