"""What the people of an evening met with."""

import re
import time
from collections import Counter, defaultdict


class Tally:
    def __init__(self) -> None:
        self.figures: defaultdict[str, list[float]] = defaultdict(list)
        self.counts: Counter[str] = Counter()
        self.requests: Counter[str] = Counter()

    def time(self, name: str, began: float) -> None:
        self.figures[name].append((time.monotonic() - began) * 1000)

    def asked(self, method: str, address: str) -> None:
        self.requests[kind_of(method, address)] += 1

    def start_afresh(self) -> None:
        for each in (self.figures, self.counts, self.requests):
            each.clear()


def kind_of(method: str, address: str) -> str:
    """Without what differs from one visit to the next: ids, and the values in the query."""
    return f"{method} {re.sub(r'=[^&]*', '', re.sub(r'/[0-9]+/', '/N/', address))}"
