"""Moves at a fixed rate. Each is timed from when it was due, so a stall counts against all that it delays."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence

from websockets.exceptions import WebSocketException

from bench.traffic.tables import OurTable, Refused, Table, seed
from deploy.stack import Site

OPENING_AT_ONCE = 8
FEWEST_MOVES_PER_MATCH = 35


def spare_tables(site: Site, *, moves: float) -> list[Table]:
    """Enough to replace the matches that so many moves can end."""
    return [OurTable(site.url, each) for each in seed(site.env, round(moves / FEWEST_MOVES_PER_MATCH) + 20)]


async def open_all(tables: Sequence[Table]) -> None:
    for start in range(0, len(tables), OPENING_AT_ONCE):
        await asyncio.gather(*(table.open() for table in tables[start : start + OPENING_AT_ONCE]))


class Arrivals:
    """A table whose match ends is replaced by one of `spare`, so their number stays the same."""

    def __init__(self, tables: Sequence[Table], spare: list[Table]) -> None:
        self.tables, self.spare = list(tables), spare
        self.latencies_ms: list[float] = []
        # From the sending alone, as someone who waits for each answer would feel it.
        self.answers_ms: list[float] = []
        self.errors: Counter[str] = Counter()
        self.finished = self.bytes_received = 0

    async def warm_up(self, *, rate: float, seconds: float) -> None:
        """A new process has yet to render each fragment for the first time. Only errors count here."""
        await self.run(rate=rate, seconds=seconds)
        self.latencies_ms.clear()
        self.answers_ms.clear()
        self.finished = self.bytes_received = 0

    async def run(self, *, rate: float, seconds: float) -> None:
        start = time.monotonic()
        await asyncio.gather(
            *(
                self._play(place, start + place / rate, len(self.tables) / rate, start + seconds)
                for place in range(len(self.tables))
            )
        )

    async def _play(self, place: int, due: float, gap: float, end: float) -> None:
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            table = self.tables[place]
            try:
                before, sent = table.bytes_received, time.monotonic()
                await table.move()
                self.answers_ms.append((time.monotonic() - sent) * 1000)
                self.latencies_ms.append((time.monotonic() - due) * 1000)
                self.bytes_received += table.bytes_received - before
                if table.over:
                    self.finished += 1
                    await table.close()
                    self.tables[place] = self.spare.pop()
                    await self.tables[place].open()
            except (Refused, WebSocketException, OSError, IndexError) as error:
                self.errors[type(error).__name__] += 1
                return
            due += gap
