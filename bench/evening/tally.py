"""What the people of an evening met with."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable

# Too large, too many, and too busy.
OVER_A_LIMIT = (413, 429, 503)
FORMS_OF_PAGE = {"x-document": "as a screen", "x-over-table": "over the table"}


class Tally:
    def __init__(self) -> None:
        self.figures: defaultdict[str, list[float]] = defaultdict(list)
        self.counts: Counter[str] = Counter()
        self.requests: Counter[str] = Counter()
        self.over_a_limit: Counter[str] = Counter()

    def time(self, name: str, began: float) -> None:
        self.figures[name].append((time.monotonic() - began) * 1000)

    def asked(self, method: str, address: str, headers: Iterable[str] = ()) -> None:
        """Of the headers, those count that ask for less than a whole page."""
        named = {name.lower() for name in headers}
        forms = [form for header, form in FORMS_OF_PAGE.items() if header in named]
        self.requests[" ".join([kind_of(method, address), *forms])] += 1

    def followed(self, feeds: Iterable[str]) -> None:
        self.requests[" ".join(["FOLLOW", *sorted(feeds)])] += 1

    def answered(self, method: str, address: str, status: int) -> None:
        if status in OVER_A_LIMIT:
            self.over_a_limit[f"{kind_of(method, address)}: {status}"] += 1

    def start_afresh(self) -> None:
        for each in (self.figures, self.counts, self.requests, self.over_a_limit):
            each.clear()


def kind_of(method: str, address: str) -> str:
    """Without what differs from one visit to the next: ids, codes, and the values in the query."""
    general = re.sub(r"/[0-9]+/", "/N/", re.sub(r"/rooms/(?!new/)\w+/", "/rooms/CODE/", address))
    return f"{method} {re.sub(r'=[^&]*', '', general)}"
