"""The site's only source of time, so that tests can move it."""

import time
from datetime import UTC, datetime


class SystemClock:
    def wall(self) -> float:
        return time.time()

    def steady(self) -> float:
        # Unlike time.monotonic(), these go on counting while the machine sleeps.
        return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


source = SystemClock()


def now() -> datetime:
    return datetime.fromtimestamp(source.wall(), UTC)


def now_ms() -> int:
    return round(source.wall() * 1000)


def steady() -> float:
    """Seconds that only this process can compare, and that a change of the system clock leaves alone."""
    return source.steady()
