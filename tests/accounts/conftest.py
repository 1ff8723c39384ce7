import pytest

from accounts.models import User
from bench.harness.people import client_of, member
from core import bus
from tests.accounts.steps import appoint


@pytest.fixture
def mina(db):
    return member("mina")


@pytest.fixture
def jun(db):
    return member("jun")


@pytest.fixture
def moderator(db):
    return appoint(member("warden"), is_moderator=True)


@pytest.fixture
def operator(db):
    return client_of(User.objects.create_superuser("root"))


@pytest.fixture
def published(monkeypatch):
    """Each (topic, message) that is to be published once its transaction commits."""
    sent = []
    monkeypatch.setattr(bus, "publish_on_commit", lambda topic, message: sent.append((topic, message)))
    return sent


@pytest.fixture
def listen():
    """Connects a receiver to a signal for one test."""
    connected = []

    def connect(signal, receiver):
        signal.connect(receiver, weak=False)
        connected.append((signal, receiver))

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)
