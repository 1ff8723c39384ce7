"""One reading for a crowd that asks at once."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

from core import clock, memory

Value = TypeVar("Value")

# Whatever changes without a new version, such as someone's picture, is this late at most.
KEPT_FOR = timedelta(seconds=5)


class _Reading(NamedTuple, Generic[Value]):
    version: int
    at: datetime
    value: Value


class Readings(Generic[Value]):
    """Any thread may ask, so the readings are replaced whole."""

    def __init__(self) -> None:
        self._readings = memory.Slot[dict[Hashable, _Reading[Value]]]()

    def get(self, key: Hashable, version: int, read: Callable[[], Value]) -> Value:
        now, kept = clock.now(), (self._readings.value or {}).get(key)
        if kept and kept.version == version and abs(now - kept.at) < KEPT_FOR:
            return kept.value
        value = read()
        fresh = {
            name: each for name, each in (self._readings.value or {}).items() if abs(now - each.at) < KEPT_FOR
        }
        self._readings.value = fresh | {key: _Reading(version, now, value)}
        return value
