"""The line in which sockets wait to be let in."""

import asyncio
import threading

import pytest
from channels.db import database_sync_to_async as in_db

from accounts.auth import credentials
from bench.harness import tables
from bench.harness.people import member, session_cookie
from core import crowding, limits
from core.sockets import TRY_AGAIN, GuardedSocket
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)

SITE = "/ws/site/?format=json"


async def test_a_full_line_tells_other_sockets_to_try_again_before_any_table(monkeypatch, clock):
    mina = await in_db(member)("mina")
    table = f"/ws/matches/{(await in_db(tables.deal)(mina, 'easy')).pk}/?format=json"
    monkeypatch.setattr(limits, "SOCKETS_WAITING", 0)
    async with socket_to(SITE, mina) as news, socket_to(table, mina) as seat:
        assert (await news.receive_output(10))["code"] == TRY_AGAIN
        assert (await seat.receive_json_from(10))["type"] == "state"
    crowding.share()
    assert not crowding.is_full()

    monkeypatch.setattr(limits, "TABLE_SOCKETS_WAITING", 0)
    async with socket_to(table, mina) as seat:
        assert (await seat.receive_output(10))["code"] == TRY_AGAIN
    crowding.share()
    assert crowding.is_full() and GuardedSocket._in_admission == 0


async def test_a_socket_that_gives_up_while_it_waits_costs_no_query(monkeypatch):
    cookie = await in_db(lambda: session_cookie(member("mina")))()
    asked, busy, free = [], threading.Event(), threading.Event()
    usual_logins = credentials.usual_logins

    def slowly(keys):
        asked.append(len(keys))
        busy.set()
        free.wait(10)
        return usual_logins(keys)

    monkeypatch.setattr(credentials, "usual_logins", slowly)
    async with socket_to(SITE, cookie=cookie) as first:
        await asyncio.to_thread(busy.wait, 10)
        async with socket_to(SITE, cookie=cookie) as impatient:
            await impatient.send_json_to({"do": "ping"})
        free.set()
        await first.send_json_to({"do": "ping"})
        assert (await first.receive_json_from(10))["type"] == "pong"
    assert (asked, GuardedSocket._in_admission) == ([1], 0)
