"""Checks the books while play goes on.

It takes no lock and opens no transaction. Each check is one statement, or reads rows that can no
longer change, so a match that ends meanwhile raises no false alarm. No statement reads more than a span
of wallets or pots, since SQLite cannot empty its write-ahead log during one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count, Exists, F, OuterRef, Q, Sum, Window
from django.db.models.functions import Coalesce, RowNumber

from core.database import Span, spans
from economy import signals
from economy.ledger import triggers
from economy.models import POT_KINDS, Kind, Pot, Result, Standing, Transfer, Wallet
from economy.rewards import missions
from economy.settlement import entries, payouts, settling
from economy.tariffs import TARIFFS

# A wallet's id or None for the house, a kind, and an amount.
Movement = tuple[int | None, str, int]


def findings() -> Iterator[str]:
    """A sentence for each thing that does not add up."""
    yield from findings_in_books()
    for _receiver, sentences in signals.auditing.send(Pot):
        yield from sentences or ()


def findings_in_books() -> Iterator[str]:
    for action in triggers.missing(using=DEFAULT_DB_ALIAS):
        yield f"The ledger has no trigger to refuse {action.upper()}. Running `migrate` restores it."
    for span in spans(Wallet.objects.all()):
        for check in (_balances, _running_balances, _gold_from_the_house, _gold_won):
            yield from check(span)
    for span in spans(Pot.objects.all()):
        yield from _pots(span)


def _balances(span: Span) -> Iterator[str]:
    wallets = Wallet.objects.filter(user__id__range=span)
    summed = wallets.annotate(total=Sum("transfers__amount", default=0), found=Count("transfers"))
    for wallet in summed.exclude(balance=F("total"), lines=F("found")):
        yield (
            f"User {wallet.pk} holds {wallet.balance} gold after {wallet.lines} transfers, "
            f"but the ledger gives {wallet.total} after {wallet.found}."
        )
    for user_id, gold in wallets.filter(closed=True).exclude(balance=0).values_list("pk", "balance"):
        yield f"User {user_id} is deleted but still holds {gold} gold."


def _running_balances(span: Span) -> Iterator[str]:
    transfers = Transfer.objects.filter(wallet__user__id__range=span).annotate(
        running=Window(Sum("amount"), partition_by="wallet", order_by="line"),
        number=Window(RowNumber(), partition_by="wallet", order_by="line"),
    )
    rows = transfers.order_by("wallet", "line").values_list(
        "wallet", "key", "line", "balance", "number", "running"
    )
    reported = None
    for user_id, key, line, balance, number, running in rows:
        # One wrong line puts all the later ones out, so only the first is named.
        if (line, balance) != (number, running) and user_id != reported:
            reported = user_id
            yield (
                f"Transfer {key} says line {line} and balance {balance}, "
                f"but is line {number} and leaves {running}."
            )


def _gold_from_the_house(span: Span) -> Iterator[str]:
    allowed = Q(kind=Kind.CLOSING, balance=0) | (Q(kind=Kind.CORRECTION) & ~Q(reason=""))
    for tariff in TARIFFS.values():
        allowed |= Q(tariff=tariff.number) & (
            Q(kind=Kind.WELCOME, amount=tariff.welcome, line=1)
            | Q(kind=Kind.GIFT, amount=tariff.gift)
            | Q(kind=Kind.REFILL, balance=tariff.refill_to, amount__gt=tariff.refill_to - tariff.entry)
            | Q(kind=Kind.MISSION, amount=tariff.mission, key__regex=f":[1-{missions.A_DAY}]$")
            | Q(
                kind=Kind.PURCHASE,
                amount__in=[-price for price in tariff.look_prices],
                balance__gte=tariff.kept_from_the_shop,
            )
        )
    with_the_house = Transfer.objects.filter(wallet__user__id__range=span, pot=None)
    for key, amount in with_the_house.exclude(allowed).values_list("key", "amount"):
        yield f"Transfer {key} moves {amount} gold, which no rule allows."


def _gold_won(span: Span) -> Iterator[str]:
    counted = Result.objects.filter(pot=OuterRef("pot"), wallet=OuterRef("wallet"), rating__isnull=False)
    lines = Transfer.objects.filter(Exists(counted), wallet=OuterRef("user")).values("wallet")
    won = Coalesce(lines.annotate(total=Sum("amount")).values("total"), 0)
    careers = Standing.objects.filter(period=Standing.ALL_TIME, user__id__range=span).annotate(won=won)
    for user_id, ranked, real in careers.exclude(gold=F("won")).values_list("user", "gold", "won"):
        yield f"User {user_id} is ranked with {ranked} gold won, but the ledger gives {real}."


def _pots(span: Span) -> Iterator[str]:
    pots = list(Pot.objects.filter(pk__range=span).order_by("pk"))
    lines, results = defaultdict(list), defaultdict(list)
    transfers = Transfer.objects.filter(pot__pk__range=span)
    for match_id, user_id, kind, amount in transfers.values_list("pot", "wallet", "kind", "amount"):
        lines[match_id].append((user_id, kind, amount))
    for result in Result.objects.filter(pot__pk__range=span).select_related("wallet"):
        results[result.pot_id].append(result)
    states = dict(Pot.objects.filter(pk__range=span).values_list("pk", "state"))
    for pot in pots:
        if pot.state == states[pot.pk]:
            for fault in _faults(pot, lines[pot.pk], results[pot.pk]):
                yield f"Match {pot.pk} {fault}."


def _faults(pot: Pot, lines: Sequence[Movement], results: list[Result]) -> Iterator[str]:
    if pot.tariff not in TARIFFS or pot.entry not in TARIFFS[pot.tariff].stakes:
        yield f"has an entry of {pot.entry} under tariff {pot.tariff}, which no tariff allows"
        return
    held = -sum(amount for _user_id, kind, amount in lines if kind in POT_KINDS)
    if held != (pot.size if pot.state == Pot.State.OPEN else 0):
        yield f"is {pot.state} but its pot holds {held} gold"

    entrants = {user_id: Wallet(pk=user_id) for user_id in pot.entrants if user_id is not None}
    due = entries.for_each_entrant(pot, entrants.values(), Kind.ENTRY)
    paid = set(entrants)
    if pot.state == Pot.State.REFUNDED:
        paid &= {user_id for user_id, kind, _amount in lines if kind == Kind.REFUND}
        due += entries.for_each_entrant(pot, [entrants[user_id] for user_id in paid], Kind.REFUND)
    elif pot.state == Pot.State.SETTLED:
        seats = range(len(pot.entrants))
        if {len(pot.points), len(pot.ranks), len(pot.scores)} != {len(seats)} or any(
            result.seat not in seats for result in results
        ):
            yield "is settled but its outcome does not fit its seats"
            return
        paid &= {result.wallet_id for result in results}
        due += settling.transfers_due(pot, results)
        yield from _wrong_payouts(pot, results)

    if passed_over := entrants.keys() - paid:
        for user_id in Wallet.objects.filter(pk__in=passed_over, closed=False).values_list("pk", flat=True):
            yield f"is {pot.state} but left out user {user_id}"
    expected = Counter((entry.wallet_id, str(entry.kind), entry.amount) for entry in due)
    found = Counter(lines)
    if expected != found:
        yield f"lacks {_describe(expected - found)} and should not have {_describe(found - expected)}"


def _wrong_payouts(pot: Pot, results: list[Result]) -> Iterator[str]:
    scores = payouts.scores(points=pot.points, ranks=pot.ranks, teams=pot.teams, price=pot.price)
    if pot.scores != scores:
        yield f"records the scores {pot.scores}, but its points and ranks give {scores}"
    for result in results:
        if result.bonus != (bonus := settling.bonus_due(pot, result).total):
            yield f"records a bonus of {result.bonus} for user {result.wallet_id}, who earned {bonus}"


def _describe(lines: Iterable[Movement]) -> str:
    described = (
        f"{kind} {amount:+} for {'the house' if user_id is None else f'user {user_id}'}"
        for user_id, kind, amount in lines
    )
    return f"[{', '.join(described)}]"
