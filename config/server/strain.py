"""Notices when this web process has all the tables that it can carry."""

import asyncio
from typing import NoReturn

from accounts.auth.sockets import open_sockets
from config.server import open_files
from core import clock, crowding

LOOK_SECONDS = 0.1
# How late the loop may run, smoothed over about a second. Every move is late by at least as much.
FULL_LATENESS_SECONDS = 0.04
SMOOTHING = 0.1
# With fewer people than this, a late loop is the machine's doing, and keeping them out would not help.
FEWEST_PEOPLE = 200


class Strain:
    def __init__(self) -> None:
        self._lateness = 0.0

    def measure(self, lateness: float, *, people: int) -> None:
        # One long pause is no sign of too many tables.
        self._lateness += SMOOTHING * (min(lateness, 4 * FULL_LATENESS_SECONDS) - self._lateness)
        overworked = self._lateness > FULL_LATENESS_SECONDS and people >= FEWEST_PEOPLE
        if overworked or people > open_files.people_allowed():
            crowding.notice("full")


async def watch() -> NoReturn:
    strain = Strain()
    while True:
        due = clock.steady() + LOOK_SECONDS
        await asyncio.sleep(LOOK_SECONDS)
        strain.measure(clock.steady() - due, people=len(open_sockets))
