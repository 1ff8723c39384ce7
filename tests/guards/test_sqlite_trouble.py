"""SQLite really locked by another program, and really out of pages."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest
from channels.db import database_sync_to_async as in_db
from django.db import connection

from accounts.models import User
from bench.harness import tables
from bench.harness.people import member
from core.refusals import NOT_SAVED
from gameplay.matches import submit
from tests.accounts.steps import sign_up
from tests.guards.scene import contents
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        (usual,) = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA {name} = {usual}")


@contextmanager
def locked(table):
    with pragma("busy_timeout", 10), closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(table):
    """The file may not grow, and a row of `table` needs more room than its free pages have."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE ballast (weight)")
        cursor.execute(
            f"CREATE TRIGGER heavy AFTER INSERT ON {table} "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(1e7)); END"
        )
        try:
            with pragma("max_page_count", 1):
                yield
        finally:
            cursor.execute("DROP TRIGGER heavy")
            cursor.execute("DROP TABLE ballast")


# Each fails late: the table named is written after others in the same transaction.
@pytest.mark.parametrize("trouble", [locked, full])
def test_a_form_says_so_writes_nothing_and_works_afterwards(client, trouble):
    before = contents()
    with trouble("economy_transfer"):
        response = sign_up(client, "mina")
    assert (response.status_code, contents()) == (503, before)
    assert str(NOT_SAVED) in response.text
    sign_up(client, "mina")
    assert User.objects.get().wallet.balance == 500


@pytest.mark.parametrize(
    ("trouble", "table", "hand"),
    [
        (locked, "", "red-1 red-2"),
        (full, "gameplay_step", "red-1 red-2"),
        (full, "economy_transfer", "red-1"),
    ],
    ids=["locked", "full", "full at the payout"],
)
async def test_a_move_says_so_writes_nothing_and_works_afterwards(clock, trouble, table, hand):
    def deal():
        mina = member("mina")
        return mina, tables.rig(tables.deal(mina, member("jun"), mode="duel"), hand, "red-6 red-7")

    mina, match = await in_db(deal)()
    move = {"do": "play", "card": "red-1", "decision": 1}
    async with socket_to(f"/ws/matches/{match.pk}/?format=json", mina) as socket:
        await socket.receive_from(10)
        before, troubles = await in_db(contents)(), ExitStack()
        # A pragma holds for one connection, and moves are written on this thread's.
        submit.committer.submit(troubles.enter_context, trouble(table)).result()
        try:
            await socket.send_json_to(move)
            answer = await socket.receive_json_from(10)
        finally:
            submit.committer.submit(troubles.close).result()
        assert (answer["reason"], await in_db(contents)()) == ("not_saved", before)
        await socket.send_json_to(move)
        state = await socket.receive_json_from(10)
    assert (state["version"], state["top"], state["over"]) == (1, "red-1", hand == "red-1")


@pytest.mark.parametrize("trouble", [locked, full])
def test_health_is_judged_by_a_write_at_most_once_a_second(client, clock, trouble):
    tables.tick()
    assert client.get("/healthz").status_code == 200
    with trouble("config_writeprobe"):
        assert client.get("/healthz").status_code == 200
        clock.advance(1)
        response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "the database does not take writes\n")
    clock.advance(1)
    assert client.get("/healthz").status_code == 200
