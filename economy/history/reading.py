"""Reads one wallet's transfers."""

from dataclasses import dataclass
from datetime import date, tzinfo

from django.db.models import Count, Max, Min, QuerySet, Sum
from django.utils.timezone import localdate

from economy import days
from economy.models import Kind, Transfer

PAGE_LINES = 25
CHARTED_BALANCES = 120


@dataclass(frozen=True, slots=True)
class Total:
    kind: Kind
    count: int
    amount: int
    first_line: int
    last_line: int


@dataclass(frozen=True, slots=True)
class Page:
    """Newest first. `older` and `newer` are the line numbers that the next pages lie beyond."""

    transfers: list[Transfer]
    older: int | None
    newer: int | None


@dataclass(frozen=True, slots=True)
class History:
    """The dates are days in `zone`, by default the site's, and both are included."""

    user_id: int
    kind: str = ""
    since: date | None = None
    until: date | None = None
    zone: tzinfo | None = None

    def totals(self) -> list[Total]:
        """For every kind within the dates, whichever one is chosen."""
        rows = (
            self._within_dates()
            .values_list("kind")
            .annotate(Count("line"), Sum("amount"), Min("line"), Max("line"))
        )
        found = {kind: figures for kind, *figures in rows}
        return [Total(kind, *found[kind]) for kind in Kind if kind in found]

    def page(self, totals: list[Total], *, before: int | None = None, after: int | None = None) -> Page:
        """The totals say where the lines begin and end, which spares a search for them."""
        first, last = _span([total for total in totals if self.kind in ("", total.kind)])
        if after is None:
            highest = last if before is None else min(last, before - 1)
            transfers = self.older_than(highest + 1, first=first, count=PAGE_LINES)
        else:
            later = self._chosen().filter(line__range=(max(first, after + 1), last))
            transfers = list(later.order_by("line")[:PAGE_LINES])[::-1]
        if not transfers:
            return Page([], None, None)
        newest, oldest = transfers[0].line, transfers[-1].line
        return Page(transfers, None if oldest == first else oldest, None if newest == last else newest)

    def older_than(self, line: int | None, *, count: int, first: int = 1) -> list[Transfer]:
        transfers = self._chosen().filter(line__gte=first)
        return list(
            (transfers if line is None else transfers.filter(line__lt=line)).order_by("-line")[:count]
        )

    def balances(self, totals: list[Total]) -> list[tuple[date, int]]:
        """Within the dates, at evenly spaced lines, so that a long history costs no more than a short one."""
        first, last = _span(totals)
        steps = CHARTED_BALANCES - 1
        lines = {first + (last - first) * step // steps for step in range(CHARTED_BALANCES)}
        sampled = Transfer.objects.filter(wallet=self.user_id, line__in=lines).order_by("line")
        return [
            (localdate(at, self.zone), balance or 0) for at, balance in sampled.values_list("at", "balance")
        ]

    def _within_dates(self) -> QuerySet[Transfer]:
        transfers = Transfer.objects.filter(wallet=self.user_id)
        if self.since:
            transfers = transfers.filter(at__gte=days.start_of(self.since, self.zone))
        if self.until:
            transfers = transfers.filter(at__lt=days.end_of(self.until, self.zone))
        return transfers

    def _chosen(self) -> QuerySet[Transfer]:
        return self._within_dates().filter(kind=self.kind) if self.kind else self._within_dates()


def _span(totals: list[Total]) -> tuple[int, int]:
    first = min((total.first_line for total in totals), default=0)
    return first, max((total.last_line for total in totals), default=0)
