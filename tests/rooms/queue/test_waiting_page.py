"""The queue's page on its socket, and on a site that is full."""

import pytest
from channels.db import database_sync_to_async as in_db

from bench.harness.people import client_of, member
from core import crowding, documents
from economy.ledger import books
from gameplay.matches.dealing import live_match_id
from gameplay.models import Match
from rooms import tasks
from rooms.queue import tickets
from tests.rooms.queue.test_queue import queue, wait
from tests.sockets import socket_to

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def fill_the_site():
    crowding.notice("full")
    crowding.share()


async def ping(socket):
    await socket.send_json_to({"do": "ping"})
    assert "pong" in await socket.receive_from(10)


async def test_pings_keep_the_place_and_bring_each_change_and_then_the_table(clock):
    mina, jun = await in_db(lambda: (member("mina"), member("jun")))()
    await in_db(queue)(mina)
    async with socket_to(f"/ws/site/?edition={documents.edition()}&queue=old", mina) as socket:
        clock.advance(4)
        await ping(socket)
        assert "Seats taken: 1 of 4" in await socket.receive_from(10)
        clock.advance(3)
        await in_db(queue)(jun)
        await ping(socket)
        assert "Seats taken: 2 of 4" in await socket.receive_from(10)
        await in_db(wait)(clock, 1)
        news = await socket.receive_json_from(10)
        assert await socket.receive_json_from(10) == {"event": "gold"}
        # A page that missed that news is told again.
        await ping(socket)
        assert await socket.receive_json_from(10) == news
    assert news == {"event": "match", "url": f"/matches/{await in_db(live_match_id)(mina)}/"}


async def test_a_page_whose_ticket_has_gone_is_sent_to_be_told_so():
    async with socket_to(
        f"/ws/site/?edition={documents.edition()}&queue=old", await in_db(member)("mina")
    ) as socket:
        await ping(socket)
        assert await socket.receive_json_from(10) == {"event": "match", "url": "/play/"}


def test_a_full_site_takes_no_entry_and_then_deals_in_the_order_of_arrival(clock):
    people = [member(f"p{number}") for number in range(3)]
    for person in reversed(people):
        clock.advance(0.1)
        fill_the_site()
        assert "Every table is taken" in queue(person, "duel").text
    for _second in range(60):
        clock.advance(1)
        fill_the_site()
        tasks.sweep()
    assert not Match.objects.exists() and {books.balance(person) for person in people} == {500}

    clock.advance(crowding.FULL_FOR_MS / 1000)
    tickets.keep_all([person.pk for person in people])
    tasks.sweep()
    first, second, third = map(live_match_id, reversed(people))
    assert first == second != third


def test_a_full_site_deals_no_practice_match_and_says_why():
    fill_the_site()
    answer = client_of(member("mina")).post("/play/", {"mode": "practice"})
    assert (answer.status_code, Match.objects.count()) == (503, 0)
    assert 'data-reason="site_full"' in answer.text
