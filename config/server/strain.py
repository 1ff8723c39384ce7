"""Notices when this web process has all the tables that it can carry."""

import asyncio
from typing import NoReturn

from accounts.auth.sockets import open_sockets
from config.server import open_files
from core import clock, crowding
from gameplay.matches import submit

LOOK_SECONDS = 0.1
# How late the loop may run, smoothed over about a second. Every move is late by at least as much.
FULL_LATENESS_SECONDS = 0.04
# The loop can be idle while moves queue for the database. A slow disk alone stays well under this.
FULL_WAIT_SECONDS = 0.25
SMOOTHING = 0.1
# With fewer people than this, a late loop is the machine's doing, and keeping them out would not help.
FEWEST_PEOPLE = 200


class Strain:
    def __init__(self) -> None:
        # At 1 the process is full.
        self._load = 0.0

    def measure(self, lateness: float, *, wait: float, people: int) -> None:
        load = max(lateness / FULL_LATENESS_SECONDS, wait / FULL_WAIT_SECONDS)
        # One long pause is no sign of too many tables.
        self._load += SMOOTHING * (min(load, 4) - self._load)
        overworked = self._load > 1 and people >= FEWEST_PEOPLE
        if overworked or people > open_files.people_allowed():
            crowding.notice("full")


async def watch() -> NoReturn:
    strain = Strain()
    while True:
        due = clock.steady() + LOOK_SECONDS
        await asyncio.sleep(LOOK_SECONDS)
        strain.measure(clock.steady() - due, wait=submit.longest_wait(), people=len(open_sockets))
