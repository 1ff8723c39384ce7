import pytest
from django.dispatch import Signal

from economy import signals
from tests.people import member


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
