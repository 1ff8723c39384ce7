"""A line in which clients take turns, however much each of them has asked for."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager

Ticket = asyncio.Future[None]


class FairTurns:
    """One ticket has the turn at a time. Its work may go on after it has passed the turn on."""

    def __init__(self, *, most_for_one: int) -> None:
        self._most_for_one = most_for_one
        # In the order in which the clients are served.
        self._waiting: dict[str, deque[Ticket]] = {}
        self._working: Counter[str] = Counter()
        self._holder: Ticket | None = None

    @contextmanager
    def join(self, client: str) -> Iterator[Ticket]:
        """The ticket is done once it has the turn. Leaving gives up the place in line, or ends the work."""
        ticket: Ticket = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(client, deque()).append(ticket)
        self._call_next()
        try:
            yield ticket
        finally:
            if ticket.done():
                self._working -= Counter([client])
            else:
                self._waiting[client].remove(ticket)
                if not self._waiting[client]:
                    del self._waiting[client]
            self.pass_on(ticket)

    def pass_on(self, ticket: Ticket) -> None:
        if self._holder is ticket:
            self._holder = None
        self._call_next()

    def _call_next(self) -> None:
        if self._holder is not None:
            return
        client = next((each for each in self._waiting if self._working[each] < self._most_for_one), None)
        if client is None:
            return
        tickets = self._waiting.pop(client)
        self._holder = tickets.popleft()
        if tickets:
            self._waiting[client] = tickets
        self._working[client] += 1
        self._holder.set_result(None)
