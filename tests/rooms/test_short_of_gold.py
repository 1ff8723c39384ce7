"""Wherever the gold is short, a refill is offered, and the page follows it."""

import re
from html import unescape

import pytest

from bench.harness.people import client_of, member
from rooms.models.tickets import QueueTicket
from tests.rooms.scenes import befriend, leave_gold, open_room, order

pytestmark = pytest.mark.usefixtures("db", "clock")

HTMX = {"HX-Request": "true"}


def test_after_a_refill_the_same_quick_match_is_offered_again():
    mina, jun = member("mina"), member("jun")
    befriend(leave_gold(mina, 17), jun)
    client = client_of(mina)
    page = client.post("/play/", {"partner": jun.pk, "boost": "on"}).text
    again = unescape(re.search(r'<div hidden\s+hx-get="([^"]+)"[^>]*uno:gold', page)[1])
    assert "Not enough gold" in page and "Not enough gold" in client.get(again, headers=HTMX).text

    assert client.get("/play/gold/?mode=practice").status_code == 400

    client.post("/gold/refill/")
    page = client.get(again, headers=HTMX).text
    assert "Not enough gold" not in page
    form = page.partition('class="problem')[2].partition("</form>")[0]
    client.post("/play/", dict(re.findall(r'name="(\w+)" value="(\w+)"', form)))
    assert list(QueueTicket.objects.values_list("mode", "partner", "boost")) == [("teams", jun.pk, True)]


def test_a_room_for_gold_offers_a_refill_and_tells_everyone_of_it(django_capture_on_commit_callbacks):
    mina, jun = member("mina"), member("jun")
    room = open_room(mina, leave_gold(jun, 17))

    def shown(words):
        return [words in client_of(user).get(room.get_absolute_url()).text for user in (mina, jun)]

    assert shown("Refill to 54") == [False, False]
    order(mina, room, "settings", setting="for_gold", value="on")
    assert (shown("Refill to 54"), shown("does not have the 18 gold")) == ([False, True], [True, True])

    version = room.version
    with django_capture_on_commit_callbacks(execute=True):
        client_of(jun).post("/gold/refill/", headers=HTMX)
    room.refresh_from_db()
    assert room.version > version
    assert shown("Refill to 54") == shown("does not have the 18 gold") == [False, False]
