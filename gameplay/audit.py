"""Checks the ledger's pots against the matches that they belong to."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import Sum

from core.database import Span, spans
from economy.settlement import entries
from gameplay.models import Match, Seat


def findings() -> list[str]:
    found = list(_live_findings())
    for span in spans(Match.objects.all()):
        found += [*_finished_findings(span), *_price_findings(span)]
    return found


def _live_findings() -> Iterator[str]:
    # Play goes on meanwhile, so only what is true both before and after the pots are read counts.
    before = _live_for_gold()
    pots = entries.open_pots()
    after = _live_for_gold()
    for match_id in sorted(before.keys() & after.keys()):
        if pots.get(match_id) != (owed := before[match_id]):
            yield f"The pot of live match {match_id} holds {pots.get(match_id, 0)} gold, not {owed}."
    if strays := pots.keys() - before.keys() - after.keys():
        for match_id in sorted(strays & entries.open_pots().keys()):
            yield f"The pot of match {match_id} is open, but the match is not live."


def _live_for_gold() -> dict[int, int]:
    """What the seats paid together, by match."""
    return dict(
        Seat.objects.filter(live=True, match__for_gold=True)
        .values_list("match")
        .annotate(Sum("match__entry"))
    )


def _finished_findings(span: Span) -> Iterator[str]:
    seats = Seat.objects.filter(match__pk__range=span, match__for_gold=True, match__status=Match.Status.OVER)
    by_match = groupby(seats.values_list("match_id", "score"), itemgetter(0))
    shown = {match_id: [score for _, score in group] for match_id, group in by_match}
    paid = entries.settled_scores(shown)
    for match_id, scores in shown.items():
        if paid.get(match_id) != scores:
            yield f"Match {match_id} shows the scores {scores}, but its pot paid {paid.get(match_id)}."


def _price_findings(span: Span) -> Iterator[str]:
    rows = Match.objects.filter(pk__range=span, for_gold=True).values_list("pk", "entry", "tariff")
    prices = {match_id: (entry, tariff) for match_id, entry, tariff in rows}
    taken = entries.prices(prices)
    for match_id, price in prices.items():
        if (of_pot := taken.get(match_id)) != price:
            yield f"Match {match_id} has the entry and tariff {price}, but its pot has {of_pot}."
