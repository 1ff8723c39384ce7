import json
from datetime import timedelta
from uuid import uuid4

import pytest

from accounts.models import Presence, User
from bench.harness.people import client_of, guest, member
from core import clock as site_clock
from economy.ledger import books
from gameplay.models import Match
from tests.markup import squeezed
from tests.rooms.queue.test_queue import queue
from tests.rooms.scenes import befriend

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_starting_with_bots_deals_at_once_whoever_has_gathered_and_a_second_tap_pays_nothing():
    mina, jun, elsewhere = member("mina"), member("jun"), member("ana")
    queue(jun)
    queue(elsewhere, "duel")
    assert "Start with bots now" in queue(mina).text
    taps = [client_of(mina).post("/play/now/") for _ in range(2)]
    match = Match.objects.get()
    assert [tap.url for tap in taps] == [match.get_absolute_url()] * 2
    assert {seat.user for seat in match.seats.all()} == {mina, jun, None}
    assert [books.balance(each) for each in (mina, jun, elsewhere)] == [482, 482, 500]


def test_the_waiting_page_is_told_of_its_table_and_not_redirected_which_would_leave_it_in_the_history():
    queue(mina := member("mina"))
    answer = client_of(mina).post("/play/now/", headers={"HX-Request": "true"})
    assert answer.status_code == 204
    assert json.loads(answer["HX-Trigger"]) == {"uno:match": {"url": Match.objects.get().get_absolute_url()}}


def test_it_deals_nothing_without_a_ticket_or_before_a_partner_has_accepted():
    mina, jun = befriend(member("mina"), member("jun"))
    assert client_of(mina).post("/play/now/").url == "/play/"
    queue(mina, "teams", partner=jun.pk)
    assert client_of(mina).post("/play/now/").url == "/play/"
    assert not Match.objects.exists()


def test_the_counts_are_of_other_people_who_are_really_there(clock):
    mina, jun, gone = member("mina"), member("jun"), member("gone")
    assert "Nobody else is online" in client_of(mina).get("/").text
    program = User.objects.create_user("program", kind=User.Kind.BOT)
    for user, seconds in [(mina, 40), (guest("Bo"), 40), (jun, 40), (jun, 40), (program, 40), (gone, 1)]:
        until = site_clock.now() + timedelta(seconds=seconds)
        Presence.objects.create(user=user, process=uuid4(), expires_at=until)
    queue(jun, "duel")
    clock.advance(2)
    assert "2 others online · 1 waiting" in squeezed(client_of(mina).get("/").text)
    assert "2 others online · 1 waiting" in squeezed(queue(mina).text)
    clock.advance(6)
    assert "2 others online </p>" in squeezed(client_of(mina).get("/").text)
