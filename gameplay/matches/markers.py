"""Work that follows a match's end, exactly once, outside the transaction that pays for it.

That transaction sets a marker: a column of the match, with the time at which the work is due. The work is
written in the transaction that clears it. So a restart loses nothing, and a failure cannot touch the gold.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet

from core import clock
from gameplay.models import Match

logger = logging.getLogger(__name__)

# Not the time of the end, which a system clock that is set back would leave in the future.
AT_ONCE = 0
RETRY_MS = 10_000
BATCH = 100


@dataclass(frozen=True)
class Marker:
    column: str
    # For the log.
    failure: str

    def due(self) -> QuerySet[Match]:
        matches = Match.objects.filter(**{f"{self.column}__lte": clock.now_ms()})
        return matches.order_by(self.column, "pk")

    def clear(self, match: Match) -> bool:
        """In the work's transaction. False if someone else has done the work."""
        return self._set(match, None)

    @contextmanager
    def retrying(self, match: Match) -> Iterator[None]:
        """Around that transaction. A failure is logged, and the work falls due again."""
        try:
            yield
        except Exception:
            # If it is the database that is away, this raises too, and the caller reports that instead.
            self._set(match, clock.now_ms() + RETRY_MS)
            logger.exception("%s, and will be tried again", self.failure, extra={"match": match.pk})

    def _set(self, match: Match, due_at: int | None) -> bool:
        marked = Match.objects.filter(pk=match.pk, **{f"{self.column}__isnull": False})
        return bool(marked.update(**{self.column: due_at}))
