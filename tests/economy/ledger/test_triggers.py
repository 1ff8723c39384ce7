import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from bench.harness.people import member
from economy.ledger import books, triggers
from economy.models import Transfer, Wallet
from tests.economy.matches import play


def test_the_triggers_exist_after_migrating(db):
    assert triggers.missing(using="default") == []


@pytest.mark.parametrize(
    "statement", ["UPDATE economy_transfer SET amount = 9", "DELETE FROM economy_transfer"]
)
def test_the_database_refuses_to_rewrite_the_ledger(mina, statement):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement)
    assert Transfer.objects.get().amount == 500


@pytest.mark.postgres
def test_postgresql_refuses_to_truncate_the_ledger(db):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute("TRUNCATE economy_transfer")


def test_the_database_refuses_an_overdraft(mina):
    with pytest.raises(IntegrityError):
        Wallet.objects.update(balance=-1)


def test_migrating_puts_lost_triggers_back(transactional_db):
    triggers.remove(using="default")
    assert "delete" in triggers.missing(using="default")
    call_command("migrate", verbosity=0)
    assert triggers.missing(using="default") == []


def test_the_books_survive_a_dump_a_flush_and_a_load(transactional_db, tmp_path):
    mina = member("mina")
    play(mina, None)
    dump = tmp_path / "dump.json"
    call_command("dumpdata", "accounts.User", "economy", output=dump, verbosity=0)
    call_command("flush", interactive=False, verbosity=0)
    assert not Transfer.objects.exists()
    assert triggers.missing(using="default") == []
    call_command("loaddata", dump, verbosity=0)
    play(mina, None)
    assert books.balance(mina) == 500 + 2 * (36 + 6 - 18)
