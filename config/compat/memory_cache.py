"""Django's cache in memory, which lets go of what has expired.

Django drops an entry only when it is asked for again, or when the cache is full. Most of ours are about one
match or one visitor and are never asked for again, so memory would grow with every match.
"""

import time
from typing import Any

from django.core.cache.backends import locmem

from core import clock, memory

TIDY_SECONDS = 10

# Django makes a cache for each asyncio context, over the same entries.
_tidied_at = memory.Slot[float]()


class MemoryCache(locmem.LocMemCache):
    _expire_info: dict[str, float | None]

    def _set(self, *args: Any, **kwargs: Any) -> None:
        """Django calls it under the cache's lock."""
        if _tidied_at.value is None or clock.steady() - _tidied_at.value >= TIDY_SECONDS:
            _tidied_at.value, now = clock.steady(), time.time()
            for key in [key for key, end in self._expire_info.items() if end is not None and end <= now]:
                self._delete(key)  # type: ignore[attr-defined]
        super()._set(*args, **kwargs)  # type: ignore[misc]
