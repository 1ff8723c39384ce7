import re

import pytest

from bench.harness import people
from config.server import addresses
from deploy.stack.proxies import DEPLOY

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _with_one_network(settings, monkeypatch):
    settings.ALLOWED_HOSTS, settings.UNO_LAN_URL = ["localhost"], ""
    monkeypatch.setattr(addresses, "_network_addresses", lambda: ["172.17.0.2", "127.0.0.1"])


def answers(client, *hosts):
    return [client.get("/rules/", headers={"host": f"{host}:8080"}).status_code for host in hosts]


def test_a_machine_offers_phones_its_own_address_and_answers_at_no_other(client):
    assert addresses.open_to_network("0.0.0.0", 8000) == "http://172.17.0.2:8000"
    assert answers(client, "172.17.0.2", "192.168.1.20") == [200, 400]


def test_a_container_answers_at_its_hosts_address_and_never_offers_its_own(client, settings):
    assert re.search(r"^ENV .*UNO_CONTAINER=true", (DEPLOY / "Dockerfile").read_text(), re.M)
    settings.UNO_CONTAINER = True

    assert addresses.open_to_network("0.0.0.0", 8000) == ""
    assert answers(client, "192.168.1.20", "nas.local", "elsewhere.example") == [200, 200, 400]
    client.force_login(people.member("mina"))
    room = client.post("/rooms/new/", headers={"host": "localhost"}).url
    assert f"http://192.168.1.20:8080{room}" in client.get(room, headers={"host": "192.168.1.20:8080"}).text
    assert "172.17.0.2" not in client.get(room, headers={"host": "localhost:8080"}).text


@pytest.mark.parametrize("name", ["EMAIL_URL", "UNO_PUBLIC_URL"])
def test_a_container_that_sends_links_or_knows_its_address_takes_no_other(client, settings, name):
    settings.UNO_CONTAINER = True
    setattr(settings, name, "set")
    addresses.open_to_network("0.0.0.0", 8000)

    assert answers(client, "192.168.1.20") == [400]
