"""Someone at a table: they read each update as the page does, think, and tap."""

import asyncio
import json
import random
import re
import time
from typing import Any

from bench.evening.page import Page
from bench.evening.tally import Tally

LAST_MOMENT_SECONDS = 1.8
# People watch their clock. In the last minute, a drawn card leaves less time than they may like to think.
SPARE_SECONDS = 1
DECISIONS = ("play", "keep", "accept", "draw")
CALLS_UNO = 0.8

_STEP = re.compile(r'<div id="step" hx-swap-oob="true"([^>]*)>')
_FIELD = re.compile(r"""data-(\w+)=(?:"([^"]*)"|'([^']*)')""")
_STARTED = re.compile(r'id="clock_started"[^>]*data-now="(-?\d+)"')


class Seat:
    def __init__(self, page: Page, tally: Tally, think_seconds: tuple[float, float]) -> None:
        self._page, self._tally, self._think_seconds = page, tally, think_seconds
        assert page.document.link
        self._link = page.document.link
        self._step: dict[str, str] = {}
        self._thinking: asyncio.Task[object] | None = None
        self._deciding = ""
        self._tapped_at: float | None = None
        self.heard_at = 0.0
        # By the system's clock, which the site shares.
        self.first_state_at: float | None = None
        page.on_message = self._hear

    @property
    def is_playing(self) -> bool:
        return "over" not in self._step

    def _hear(self, html: str) -> None:
        self.heard_at = time.monotonic()
        if found := _STEP.search(html):
            self._take({name: double or single for name, double, single in _FIELD.findall(found[1])})
            if 'id="back"' in html:
                self._page.start(self._link.send('{"do": "back"}'))
        elif started := _STARTED.search(html):
            self._step.pop("waiting", None)
            self._step["now"] = started[1]
        elif refusal := re.search(r'data-reason="(\w+)"', html):
            self._tally.counts[f"refused: {refusal[1]}"] += 1
            self._deciding, self._tapped_at = "", None
        else:
            return
        self._consider()

    def _take(self, step: dict[str, str]) -> None:
        before, self._step = self._step, step
        if not before:
            self.first_state_at = time.time()
            self._tally.figures["first_sight_ms_into_match"].append(int(step["now"]))
        elif (
            self._tapped_at
            and step["decision"] == before["decision"]
            and self._link.opened_at > self._tapped_at
        ):
            # The link has come back, and the tap was lost with the old one.
            self._deciding, self._tapped_at = "", None
        elif self._tapped_at and (step["decision"] != before["decision"] or "over" in step):
            self._tally.time("move_ms", self._tapped_at)
            self._tapped_at = None
        if "over" in step and "over" not in before:
            self._page.start(self._see_the_result())

    def _consider(self) -> None:
        step = self._step
        if not step or step["decision"] == self._deciding:
            return
        if self._thinking:
            self._thinking.cancel()
        moves = json.loads(step.get("moves", "[]"))
        choice = next((move for do in DECISIONS for move in moves if move["do"] == do), None)
        if choice and "waiting" not in step:
            self._deciding = step["decision"]
            self._thinking = self._page.start(self._tap(choice, calls={"do": "uno"} in moves))

    async def _tap(self, choice: dict[str, Any], *, calls: bool) -> None:
        now, deadline = (int(self._step[name]) / 1000 for name in ("now", "deadline"))
        await asyncio.sleep(
            min(max(0, -now) + random.uniform(*self._think_seconds), deadline - now - SPARE_SECONDS)
        )
        link = self._link
        if not link.up:
            self._deciding = ""
            return
        if calls and random.random() < CALLS_UNO:
            await link.send('{"do": "uno"}')
        self._tapped_at = time.monotonic()
        await link.send(json.dumps(choice | {"decision": int(self._deciding)}))

    async def _see_the_result(self) -> None:
        await asyncio.sleep(LAST_MOMENT_SECONDS)
        self._page.leave_for(self._page.path, over_table=True)
