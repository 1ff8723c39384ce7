"""A line in which clients take turns, however much each of them has asked for."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

Ticket = asyncio.Future[None]

# One turn in this many starts from a lower rank, so that no rank can keep the others out altogether.
TURNS_A_ROUND = 4


class FairTurns:
    """One ticket has the turn at a time. Its work may go on after it has passed the turn on.

    Rank 0 is served first. A client holds one place in each rank; more of its tickets go to the last.
    """

    def __init__(self, *, ranks: int = 1, most_at_work: int) -> None:
        """`most_at_work` holds for each rank, and for each client."""
        self._most_at_work = most_at_work
        # By rank, in the order in which the clients are served.
        self._waiting: list[dict[str, deque[Ticket]]] = [{} for _rank in range(ranks)]
        self._held: Counter[tuple[int, str]] = Counter()
        self._working: Counter[int | str] = Counter()
        self._in_line = [0] * ranks
        self._holder: Ticket | None = None
        self._turns = count(1)

    def rank_for(self, client: str, wanted: int) -> int:
        return len(self._waiting) - 1 if self._held[wanted, client] else wanted

    def ahead_of(self, rank: int) -> int:
        return sum(self._in_line[: rank + 1])

    def held_by(self, client: str, rank: int) -> int:
        return self._held[rank, client]

    @contextmanager
    def join(self, client: str, rank: int = 0) -> Iterator[Ticket]:
        """The ticket is done once it has the turn. Leaving gives up the place in line, or ends the work."""
        ticket: Ticket = asyncio.get_running_loop().create_future()
        waiting = self._waiting[rank]
        waiting.setdefault(client, deque()).append(ticket)
        self._held[rank, client] += 1
        self._in_line[rank] += 1
        self._call_next()
        try:
            yield ticket
        finally:
            self._held[rank, client] -= 1
            if not self._held[rank, client]:
                del self._held[rank, client]
            if ticket.done():
                self._working -= Counter([client, rank])
            else:
                self._in_line[rank] -= 1
                waiting[client].remove(ticket)
                if not waiting[client]:
                    del waiting[client]
            self.pass_on(ticket)

    def pass_on(self, ticket: Ticket) -> None:
        if self._holder is ticket:
            self._holder = None
        self._call_next()

    def _call_next(self) -> None:
        if self._holder is not None or not any(self._in_line):
            return
        rounds, place = divmod(next(self._turns), TURNS_A_ROUND)
        ranks = list(range(len(self._waiting)))
        first = 0 if place or len(ranks) == 1 else 1 + rounds % (len(ranks) - 1)
        for rank in ranks[first:] + ranks[:first]:
            if self._working[rank] < self._most_at_work:
                may_start = (each for each in self._waiting[rank] if self._working[each] < self._most_at_work)
                if (client := next(may_start, None)) is not None:
                    self._call(client, rank)
                    return

    def _call(self, client: str, rank: int) -> None:
        tickets = self._waiting[rank].pop(client)
        self._holder = tickets.popleft()
        if tickets:
            self._waiting[rank][client] = tickets
        self._in_line[rank] -= 1
        self._working.update([client, rank])
        self._holder.set_result(None)
