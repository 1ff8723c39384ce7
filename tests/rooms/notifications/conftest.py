import ssl

import pytest

from accounts.notifications import keys, posting
from bench.harness import tables
from bench.harness.people import client_of, member
from bench.harness.push_service import PushService
from tests.rooms.scenes import befriend, open_room


@pytest.fixture(scope="module")
def running_service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture
def service(running_service, db, clock, settings, monkeypatch):
    settings.UNO_PUSH_HOSTS = [running_service.host]
    monkeypatch.setenv("no_proxy", "*")
    trusted = ssl.create_default_context(cafile=running_service.certificate)
    monkeypatch.setattr(posting, "trust", lambda: trusted)
    monkeypatch.setattr(posting, "GATHER_SECONDS", 0.01)
    running_service.refused.clear()
    tables.tick()
    yield running_service
    assert running_service.refused == []


@pytest.fixture
def phone_of(service):
    """One with notifications on. Its `client` has its log-in."""

    def subscribed(user, *answers, client=None, language="en"):
        phone = service.phone(keys.public(), *answers)
        phone.client = client or client_of(user)
        fields, headers = {"subscription": phone.subscription}, {"Accept-Language": language}
        assert phone.client.post("/notifications/subscribe/", fields, headers=headers).status_code == 204
        return phone

    return subscribed


@pytest.fixture
def mina(service):
    return member("mina")


@pytest.fixture
def jun(mina):
    """Mina's friend."""
    return befriend(mina, member("jun"))[1]


@pytest.fixture
def room(mina):
    return open_room(mina)
