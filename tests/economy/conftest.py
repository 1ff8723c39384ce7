import pytest
from django.dispatch import Signal

from bench.harness.people import member
from economy import signals


@pytest.fixture
def mina(db, clock):
    return member("mina")


@pytest.fixture
def joon(db, clock):
    return member("joon")


@pytest.fixture
def four(mina, joon):
    return [mina, joon, member("lei"), member("sora")]


@pytest.fixture
def books_alone(monkeypatch):
    """Keeps other apps out of the audit, since they know nothing of the matches played here."""
    monkeypatch.setattr(signals, "auditing", Signal())
