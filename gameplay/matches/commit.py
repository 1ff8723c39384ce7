"""The one way for a move: work it out, commit it, and only then tell anyone."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from typing import NamedTuple

from django.db import transaction

from core import clock, memory
from core.database import DATABASE_TROUBLE
from gameplay.matches import ending, store, uptime
from gameplay.matches.orders import Order
from gameplay.matches.progress import DownTooLong, Progress
from gameplay.matches.snapshot import Snapshot

logger = logging.getLogger(__name__)

TRIES = 6
UPTIME_HOLDS_MS = 100
# After a longer wait for the database, what was worked out before it may no longer be fair.
STALL_SECONDS = 0.5

# It keeps announcements in the order of their commits, and the next in line learns of a failure in time.
_writing = threading.Lock()

# How many commands have arrived for each match, and wait for their commit. `submit` keeps the count.
arrived: Counter[int] = memory.hold(Counter())


class OrderReceipt(NamedTuple):
    refused: str | None = None
    changed: bool = False


NOT_SAVED = OrderReceipt(refused="not_saved")


def commit(orders: Sequence[Order]) -> list[OrderReceipt]:
    """Carries out orders for any number of matches, sharing a transaction. It must own that transaction."""
    return _Batch(orders).run()


class _Batch:
    def __init__(self, orders: Sequence[Order]) -> None:
        self.orders = orders
        self.receipts = [NOT_SAVED] * len(orders)
        self.uptime_at = cache(lambda _moment: uptime.current())
        self.fresh_until = inf
        self.open: dict[int, list[int]] = {}
        self.provisional: dict[int, OrderReceipt] = {}
        for place, order in enumerate(orders):
            self.open.setdefault(order.match_id, []).append(place)

    def run(self) -> list[OrderReceipt]:
        try:
            for number in range(1, TRIES + 1):
                if self.open:
                    self._try(last=number == TRIES)
        except DATABASE_TROUBLE:
            # Whatever was committed before the trouble must still be answered as done.
            if all(receipt is NOT_SAVED for receipt in self.receipts):
                raise
            logger.exception("The database failed part of a batch")
        return self.receipts

    def _try(self, *, last: bool) -> None:
        self.uptime_at.cache_clear()
        runs: list[list[Snapshot]] = []
        for match_id in list(self.open):
            self._guarded(match_id, partial(self._work_out, match_id, runs))
        self.fresh_until = inf if last else clock.steady() + STALL_SECONDS
        if going_on := [run for run in runs if not run[-1].over]:
            with _writing, uptime.minding_the_database():
                with transaction.atomic():
                    written = self._write(going_on)
                store.announce([step for run in going_on if run[0].match_id in written for step in run])
            for run in going_on:
                self._conclude(run[0].match_id, stands=run[0].match_id in written)
        # An ending locks wallets, so it shares its transaction with nothing.
        for run in runs:
            if run[-1].over:
                self._guarded(run[0].match_id, partial(self._end, run))

    def _work_out(self, match_id: int, runs: list[list[Snapshot]]) -> None:
        now = clock.now_ms()
        if match_id in arrived and all(self.orders[place].command is None for place in self.open[match_id]):
            # That command may have come before the deadline. If it came after, it does the clock's work.
            for place in self.open.pop(match_id):
                self.receipts[place] = OrderReceipt()
            return
        kept = store.kept(match_id)
        start = kept or store.load(match_id)
        site = partial(self.uptime_at, now // UPTIME_HOLDS_MS)
        history = partial(store.history, match_id, start.version)
        progress = Progress(start, now, uptime=site, history=history)
        for place in self.open[match_id]:
            before = len(progress.snapshots)
            refused = progress.take(self.orders[place])
            self.provisional[place] = OrderReceipt(refused, changed=len(progress.snapshots) > before)
        if progress.snapshots:
            runs.append(progress.snapshots)
        else:
            # With no write to prove a kept snapshot current, a refusal must come from a fresh one.
            self._conclude(match_id, stands=kept is None)
            if kept is None:
                store.keep(start)

    def _end(self, run: list[Snapshot]) -> None:
        with _writing, uptime.minding_the_database():
            with transaction.atomic():
                final = ending.finish(run[-1]) if self._write([run]) else None
            if final:
                store.announce([*run[:-1], final])
        self._conclude(run[0].match_id, stands=final is not None)

    def _write(self, runs: list[list[Snapshot]]) -> set[int]:
        """What is not written is worked out again."""
        return store.write(runs) if clock.steady() < self.fresh_until else set()

    def _conclude(self, match_id: int, *, stands: bool) -> None:
        if stands:
            for place in self.open.pop(match_id):
                self.receipts[place] = self.provisional[place]
        else:
            store.forget(match_id)

    def _guarded(self, match_id: int, work: Callable[[], None]) -> None:
        """One match's fault must not reach the others."""
        try:
            work()
        except DATABASE_TROUBLE:
            raise
        except DownTooLong:
            if store.kept(match_id) is None:
                ending.void(match_id=match_id, reason="The site was down for more than ten minutes.")
            store.forget(match_id)
        except Exception:
            logger.exception("A match failed", extra={"match": match_id})
            store.forget(match_id)
            # Only the clock's failures count, or a player who found a fault could void a lost match.
            if any(self.orders[place].command is None for place in self.open.pop(match_id)):
                ending.put_aside(match_id=match_id)
