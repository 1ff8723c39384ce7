from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from economy import audit, signals
from economy.ledger import triggers
from economy.models import Pot, Result, Transfer, Wallet
from economy.rewards import gifts
from economy.settlement import entries
from tests.economy.matches import enter, faults, finish, play

pytestmark = pytest.mark.usefixtures("books_alone")


@pytest.fixture
def books(mina, joon):
    gifts.claim_gift(user=mina)
    play(mina, joon, None, None, boosts=[mina])
    entries.refund(match_id=enter(mina, joon))
    enter(mina, None)


def tamper(change):
    connection.check_constraints()
    triggers.remove(using="default")
    change()
    connection.check_constraints()
    triggers.install(using="default")


def transfers(**which):
    return Transfer.objects.filter(**which)


def overpay_and_cover_the_tracks():
    """Moves a coin from the house's score to a player's, and keeps every balance in step."""
    score = transfers(kind="score", amount=24).get()
    transfers(pk=score.pk).update(amount=25)
    transfers(kind="score", wallet=None).update(amount=F("amount") - 1)
    transfers(wallet=score.wallet, line__gte=score.line).update(balance=F("balance") + 1)
    Wallet.objects.filter(pk=score.wallet_id).update(balance=F("balance") + 1)


CORRUPTIONS = {
    "but the ledger gives": lambda: Wallet.objects.update(balance=F("balance") + 1),
    "is deleted but still holds": lambda: Wallet.objects.update(closed=True),
    "but is line 2": lambda: transfers(kind="gift").update(balance=1),
    "which no rule allows": lambda: transfers(kind="gift").update(amount=5400),
    "is open but its pot holds 18": lambda: transfers(pot__state="open", wallet=None).delete(),
    "is settled but its pot holds 13": lambda: transfers(kind="score", wallet=None).delete(),
    "is refunded but its pot holds 36": lambda: Pot.objects.filter(state="open").update(state="refunded"),
    "is open but its pot holds 0": lambda: Pot.objects.filter(state="settled").update(state="open"),
    "does not fit its seats": lambda: Pot.objects.filter(state="open").update(state="settled"),
    "its points and ranks give": lambda: Pot.objects.filter(state="settled").update(ranks=[4, 3, 2, 1]),
    "should not have [boost +17": lambda: Pot.objects.update(boosted=[]),
    "records a bonus of 99": lambda: Result.objects.update(bonus=99),
    "left out user": lambda: Result.objects.filter(seat=1).delete(),
    "an entry of 19 under tariff 1": lambda: Pot.objects.update(entry=19),
    "an entry of 18 under tariff 9": lambda: Pot.objects.update(tariff=9),
    "moves 54 gold, which no rule allows": lambda: transfers(kind="gift").update(tariff=9),
    "lacks [score +24": overpay_and_cover_the_tracks,
}


def test_sound_books_pass(books):
    out = StringIO()
    call_command("audit_ledger", stdout=out)
    assert "The books add up" in out.getvalue()


@pytest.mark.parametrize("finding", CORRUPTIONS)
def test_corrupt_books_fail_and_the_fault_is_named(books, finding):
    tamper(CORRUPTIONS[finding])
    out = StringIO()
    with pytest.raises(CommandError):
        call_command("audit_ledger", stdout=out)
    assert finding in out.getvalue()


def test_missing_triggers_are_a_finding(db):
    triggers.remove(using="default")
    assert "no trigger to refuse DELETE" in " ".join(faults())


def test_every_pot_is_checked_however_many_queries_it_takes(mina, monkeypatch):
    monkeypatch.setattr("core.database.SPAN_ROWS", 2)
    match_ids = [play(mina, None) for _ in range(5)]
    Result.objects.update(bonus=99)
    assert [int(finding.split()[1]) for finding in faults()] == match_ids


def test_a_match_that_ends_during_the_audit_is_no_fault(mina):
    running = [enter(mina, None)]

    def settle_before_the_results_are_read(execute, sql, *arguments):
        if 'FROM "economy_result"' in sql and running:
            finish(running.pop(), mina, None)
        return execute(sql, *arguments)

    with connection.execute_wrapper(settle_before_the_results_are_read):
        assert faults() == []
    assert not running


def test_other_apps_can_add_findings(books):
    signals.auditing.connect(lambda **_: ["Match 9 has no pot."], weak=False)
    assert list(audit.findings()) == ["Match 9 has no pot."]
