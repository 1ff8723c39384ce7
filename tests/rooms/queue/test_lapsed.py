"""A place that has lapsed is taken up again when its page is heard."""

import re

import pytest
from channels.db import database_sync_to_async as in_db

from bench.harness import tables
from bench.harness.people import client_of, member
from core import documents
from economy.ledger import books
from gameplay.matches.dealing import live_match_id
from rooms.models.tickets import QueueTicket
from tests.rooms.queue.test_queue import queue, wait
from tests.rooms.queue.test_waiting_page import ping
from tests.rooms.scenes import befriend, leave_gold
from tests.sockets import socket_to

pytestmark = pytest.mark.usefixtures("db", "clock")


def freeze(clock, user, mode="duel", **fields):
    """Returns the way to wake the page, which says whether it is still a waiting page."""
    shown = re.search(r'name="shown" value="([^"]+)"', queue(user, mode, **fields).text)[1]
    wait(clock, 11)
    return lambda: "HX-Refresh" not in client_of(user).post("/play/stay/", {"shown": shown})


def test_it_is_the_same_choice_and_there_is_the_whole_wait_in_which_to_cancel(clock):
    wake = freeze(clock, mina := member("mina"), stake=90)
    assert not QueueTicket.objects.exists()
    assert wake()
    wait(clock, 7, mina)
    assert books.balance(mina) == 500
    wait(clock, 1, mina)
    assert live_match_id(mina) and books.balance(mina) == 410


@pytest.mark.parametrize("meanwhile", ["cancel", "away", "a match", "another queue", "an hour"])
def test_it_is_not_taken_up_by_someone_who_has_moved_on(clock, meanwhile):
    wake = freeze(clock, mina := member("mina"))
    if meanwhile == "a match":
        tables.send(tables.deal(mina, "easy", mode="practice"), 0, "leave")
    elif meanwhile == "another queue":
        freeze(clock, mina, stake=90)
    elif meanwhile == "an hour":
        clock.advance(3600)
    else:
        client_of(mina).post(f"/play/{meanwhile}/")
    assert not wake()
    wait(clock, 9, mina)
    assert books.balance(mina) == 500


def test_going_back_to_the_address_takes_nothing_up(clock):
    freeze(clock, mina := member("mina"))
    assert "You are not in the queue" in client_of(mina).get("/play/").text


def test_gold_that_has_run_short_meanwhile_is_spoken_of(clock):
    wake = freeze(clock, mina := member("mina"))
    leave_gold(mina, 17)
    assert not wake()
    assert "Not enough gold" in client_of(mina).get("/play/").text


def test_a_partner_is_asked_again(clock):
    mina, jun = befriend(member("mina"), member("jun"))
    wake = freeze(clock, mina, "teams", partner=jun.pk)
    wait(clock, 110)
    assert "mina" not in client_of(jun).get("/invitations/").text
    assert wake()
    assert "mina" in client_of(jun).get("/invitations/").text


@pytest.mark.django_db(transaction=True)
async def test_a_ping_takes_it_up(clock):
    mina = await in_db(member)("mina")
    await in_db(freeze)(clock, mina)
    async with socket_to(f"/ws/site/?edition={documents.edition()}&queue=duel%200%20old", mina) as socket:
        await ping(socket)
        assert "Seats taken: 1 of 2" in await socket.receive_from(10)


@pytest.mark.django_db(transaction=True)
async def test_a_tab_that_wakes_unseen_waits_until_it_is_shown(clock):
    mina = await in_db(member)("mina")
    await in_db(freeze)(clock, mina)
    async with socket_to(f"/ws/site/?edition={documents.edition()}&queue=duel%200%20old", mina) as socket:
        await socket.send_json_to({"do": "hide"})
        # The second is answered only after all that the first has led to.
        await ping(socket)
        await ping(socket)
        assert not await QueueTicket.objects.aexists()
        await socket.send_json_to({"do": "show"})
        await ping(socket)
        assert "Seats taken: 1 of 2" in await socket.receive_from(10)
