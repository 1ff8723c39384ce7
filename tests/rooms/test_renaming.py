"""A name that has changed goes from every open chat, table and TV."""

import json

import pytest
from channels.db import database_sync_to_async as in_db
from django.db import connections

from accounts import personal_data
from accounts.entrance import guest_names
from accounts.moderation import renaming
from bench.harness.people import client_of, guest, member
from core.documents import edition
from tests.accounts.steps import appoint
from tests.rooms.scenes import feed_of, open_room, order, start
from tests.sockets import socket_to

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def rename(user):
    renaming.rename(user=user, by=appoint(member("warden"), is_moderator=True), name="polite", reason="Rude")


def delete(user):
    personal_data.delete_account(user=user)


@pytest.fixture
async def scene():
    """`rude` has spoken, given up their seat and left, so only their name is still there."""

    @in_db
    def gather():
        room = open_room(mina := member("mina"), rude := member("rude"))
        order(rude, room, "say", text="hello")
        match = start(room)
        client_of(rude).post(f"/matches/{match.pk}/give-up/")
        order(rude, room, "leave")
        return mina, rude, room, f"/ws/matches/{match.pk}/"

    yield await gather()
    await in_db(connections.close_all)()


async def test_a_chat_is_drawn_again(scene):
    mina, rude, room, _table = scene
    async with socket_to(feed_of(room, "drawer"), mina) as page:
        assert "rude" in await page.receive_from(5)
        await in_db(rename)(rude)
        html = await page.receive_from(5)
    assert 'hx-swap-oob="outerHTML" id="line-' in html and "polite" in html and "rude" not in html


@pytest.mark.parametrize(("change", "name"), [(rename, "polite"), (delete, "Deleted player")])
async def test_pages_programs_and_the_tv_get_the_new_name(scene, change, name):
    mina, rude, room, table = scene
    async with (
        socket_to(f"{table}?edition={edition()}", mina) as page,
        socket_to(f"{table}?format=json", mina) as program,
        socket_to(f"/ws/rooms/{room.code}/tv/?edition={edition()}") as tv,
    ):
        for each in (page, program, tv):
            assert "rude" in await each.receive_from(5)
        await in_db(change)(rude)
        assert f'data-names="[&quot;mina&quot;,&quot;{name}&quot;]"' in await page.receive_from(5)
        assert (await program.receive_json_from(5))["seats"][1]["name"] == name
        while not (html := json.loads(await tv.receive_from(5)).get("html")):
            pass
        assert name in html and "rude" not in html
        async with socket_to(f"{table}?format=json", mina) as later:
            assert (await later.receive_json_from(5))["seats"][1]["name"] == name


async def test_a_guests_own_change_reaches_their_table_and_room():
    @in_db
    def gather():
        room = open_room(mina := member("mina"), jo := guest("Jo"))
        return mina, jo, room, start(room)

    mina, jo, room, match = await gather()
    async with (
        socket_to(f"/ws/matches/{match.pk}/?edition={edition()}", mina) as table,
        socket_to(feed_of(room), mina) as page,
    ):
        for each in (table, page):
            await each.receive_from(5)
        await in_db(guest_names.change)(user=jo, name="Joanna")
        for each in (table, page):
            while "Joanna" not in await each.receive_from(5):
                pass
    await in_db(connections.close_all)()
