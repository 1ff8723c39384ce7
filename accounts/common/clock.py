"""The site's only source of time, so that tests can move it."""

import time
from datetime import UTC, datetime


class SystemClock:
    def wall(self) -> float:
        return time.time()

    def steady(self) -> float:
        return time.monotonic()


source = SystemClock()


def now() -> datetime:
    return datetime.fromtimestamp(source.wall(), UTC)


def now_ms() -> int:
    return round(source.wall() * 1000)


def steady() -> float:
    """Seconds that only this process can compare, and that a change of the system clock leaves alone."""
    return source.steady()
