"""Starts page requests one after another, so that a crowd of them cannot starve the live tables.

A hundred pages at once would leave the sockets' loop a hundredth of the interpreter. So they wait in line,
seated people first, and one that cannot be served soon is told when to come back.
"""

import asyncio
from typing import Any

from django.conf import settings

from config.traffic.askers import Asker, Rank, asker_of
from config.traffic.fair_turns import FairTurns
from config.traffic.proxies import Application, Scope
from config.traffic.turning_away import turn_away
from core import clock, crowding
from core.waiting import WaitingClient

# A request that takes longer is waiting for something, such as the database, and loses its turn.
TURN_SECONDS = 0.1
PAGES_A_CLIENT = 4
WAITING_A_CLIENT = 50
WAITING_AN_ADDRESS = 200
WAITING = 300
PATIENT_WAITING = 5000
WAIT_SECONDS = 4
# A table's page that waits for longer than this has been shut out. A tournament's round asks for 64 at once,
# which on two cores can take two seconds, and is no reason to stop dealing to everyone else.
SEATED_WAIT_SECONDS = 3
PASSWORD_FORMS = ("/accounts/", "/admin/login/")


class PageQueue:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._pages = FairTurns(ranks=len(Rank), most_at_work=PAGES_A_CLIENT)
        # These mostly wait for the hasher, which leaves the interpreter to the other pages.
        self._passwords = FairTurns(most_at_work=PAGES_A_CLIENT)
        # A page is no use without these, so they never wait behind other pages.
        self._files = FairTurns(most_at_work=PAGES_A_CLIENT)
        # So that a busy site is not taken for a dead one.
        self._health = FairTurns(most_at_work=1)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        asker = asker_of(scope)
        if asker.request.path == "/healthz":
            await self._serve(self._health, asker._replace(patient=True), 0, scope, receive, send)
        elif scope["path"].startswith(settings.STATIC_URL):
            await self._serve(self._files, asker._replace(patient=True), 0, scope, receive, send)
        elif asker.request.method == "POST" and asker.request.path.startswith(PASSWORD_FORMS):
            await self._serve(self._passwords, asker, 0, scope, receive, send)
        else:
            rank = self._pages.rank_for(asker.client, asker.rank)
            most = WAITING_AN_ADDRESS if asker.may_be_many else WAITING_A_CLIENT
            if self._pages.held_by(asker.client, rank) >= most:
                await turn_away(asker.request, send)
            else:
                await self._serve(self._pages, asker, rank, scope, receive, send)

    async def _serve(
        self, line: FairTurns, asker: Asker, rank: int, scope: Scope, receive: Any, send: Any
    ) -> None:
        if line.ahead_of(rank) >= (PATIENT_WAITING if asker.patient else WAITING):
            await turn_away(asker.request, send)
            return
        with line.join(asker.client, rank) as turn:
            if not turn.done():
                # A long body is left for Django to read, and to limit.
                client = WaitingClient(receive, must_be_served=lambda event: event.get("more_body", False))
                joined, receive = clock.steady(), client.receive
                if await client.leaves_before(turn, timeout=None if asker.patient else WAIT_SECONDS):
                    return
                if not turn.done():
                    await turn_away(asker.request, send)
                    return
                seated = asker.rank == rank == Rank.SEATED
                if seated and clock.steady() - joined > SEATED_WAIT_SECONDS:
                    crowding.notice("shut_out")
            overdue = asyncio.get_running_loop().call_later(TURN_SECONDS, line.pass_on, turn)
            try:
                await self._application(scope, receive, send)
            finally:
                overdue.cancel()
