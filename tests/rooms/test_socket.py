import re

import pytest
from channels.db import database_sync_to_async
from django.db import connections

from bench.harness import people
from core import bus, documents
from core import clock as site_clock
from rooms import consumers
from rooms.display import parts
from rooms.models import Member, Room
from rooms.models.browsers import OpenPage
from tests.rooms import scenes
from tests.rooms.tournaments import scenes as tournaments
from tests.sockets import socket_to

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]

member, open_room, order, membership_of = map(
    database_sync_to_async, (people.member, scenes.open_room, scenes.order, scenes.membership_of)
)


is_ready = database_sync_to_async(lambda user: scenes.membership_of(user).is_ready)


async def of_the_room(page):
    while not (message := await page.receive_from(5)).startswith(consumers.LABEL):
        pass
    return message


@pytest.fixture
async def scene():
    mina, jun = await member("mina"), await member("jun")
    room = await open_room(mina, jun)
    yield mina, jun, room, scenes.feed_of(room)
    # The communicator stops Channels from closing connections, and a closing socket uses one.
    await database_sync_to_async(connections.close_all)()


async def test_a_page_gets_everything_once_and_then_only_what_changed(scene):
    mina, jun, room, path = scene
    async with socket_to(path, mina) as page:
        assert 'id="room-settings"' in await page.receive_from(5)
        await order(jun, room, "say", text="<b>hello")
        talk = await page.receive_from(5)
        assert "&lt;b&gt;hello" in talk and "afterbegin:#room-lines" in talk and "room-players" not in talk
        await order(jun, room, "ready")
        update = await page.receive_from(5)
        assert "Everyone is ready" in update and "room-settings" not in update and "hello" not in update
        await order(mina, room, "start")
        assert f'data-table="/matches/{room.match_id}/"' in await of_the_room(page)


async def test_a_mute_takes_lines_away_and_an_unmute_puts_them_back_in_order(scene):
    mina, jun, room, _path = scene
    await order(jun, room, "say", text="first")
    await order(mina, room, "say", text="second")
    async with socket_to(scenes.feed_of(room, "drawer"), mina) as page:
        assert "room-players" not in await page.receive_from(5)
        await order(mina, room, "mute", other=jun.pk, muted="on")
        assert 'hx-swap-oob="delete"' in await page.receive_from(5)
        await order(mina, room, "mute", other=jun.pk)
        talk = await page.receive_from(5)
        assert "afterbegin:#room-lines" in talk and "first" in talk and "second" not in talk


async def test_a_lost_message_is_made_good_at_the_next_ping(scene, monkeypatch):
    mina, jun, room, path = scene
    async with socket_to(path, mina) as page:
        await page.receive_from(5)
        monkeypatch.setattr(bus, "publish", lambda *_: None)
        await order(jun, room, "say", text="hello")
        assert await page.receive_nothing()
        await page.send_json_to({"do": "ping"})
        assert "pong" in await page.receive_from(5)
        assert "hello" in await page.receive_from(5)


async def test_pings_keep_a_person_present_and_closing_clears_ready(scene, clock, monkeypatch):
    mina, jun, room, path = scene
    monkeypatch.setattr(consumers, "GRACE_SECONDS", 0)
    async with socket_to(path, jun) as page:
        await page.receive_from(5)
        await order(jun, room, "ready")
        await page.receive_from(5)
        clock.advance(25)
        # What the ping brings shows that it has been dealt with.
        await database_sync_to_async(room.chat_messages.create)(author=mina, text="hi", at=site_clock.now())
        await page.send_json_to({"do": "ping"})
        assert "pong" in await page.receive_from(5) and "hi" in await page.receive_from(5)
        clock.advance(25)
        assert await is_ready(jun)
        async with socket_to(path, mina) as other:
            await other.receive_from(5)
            await page.disconnect(timeout=5)
            assert "Away" in await other.receive_from(5)
    place = await membership_of(jun)
    assert (place.state, place.ready, place.is_here) == ("in", False, False)


async def test_an_old_socket_that_is_noticed_dead_late_takes_nothing_from_the_new_one(scene, monkeypatch):
    monkeypatch.setattr(consumers, "GRACE_SECONDS", 0)
    _, jun, room, path = scene
    async with socket_to(path, jun) as old:
        await old.receive_from(5)
        async with socket_to(path, jun) as new:
            await new.receive_from(5)
            await order(jun, room, "ready")
            await new.receive_from(5)
            await old.disconnect(timeout=5)
            assert await new.receive_nothing()
            assert (await membership_of(jun)).ready


async def test_a_removed_person_is_told_and_hears_no_more(scene):
    mina, jun, room, path = scene
    async with socket_to(path, jun) as page:
        await page.receive_from(5)
        await order(mina, room, f"members/{(await membership_of(jun)).pk}/remove")
        assert 'data-reason="removed"' in await page.receive_from(5)
        await order(mina, room, "say", text="hello")
        assert await page.receive_nothing()


async def test_a_stranger_cannot_tell_a_real_code_from_a_wrong_one(scene):
    stranger, answers = await member("ana"), []
    for path in (scene[3], scenes.feed_of(Room(code="AAAAAAAA"))):
        async with socket_to(path, stranger) as page:
            answers.append(await page.receive_from(5))
    assert answers[0] == answers[1] and "not_in_room" in answers[0]


async def test_a_phone_that_slept_through_a_change_of_link_is_led_to_the_new_one(scene):
    mina, jun, room, old = scene
    await order(mina, room, "keep", name="Fridays")
    await order(gone := await member("ana"), room, "watch")
    await order(mina, room, "group/link")
    async with socket_to(old, jun) as page:
        assert f'data-home="/rooms/{room.code}/"' in await page.receive_from(5)
    async with socket_to(old, gone) as page:
        assert room.code not in await page.receive_from(5)


async def test_whoever_is_called_to_a_table_is_shown_the_rest_only_if_they_stay():
    room, (_host, guest, *_) = await database_sync_to_async(tournaments.gather)(4, "knockout")
    async with socket_to(scenes.feed_of(room), guest) as page:
        await page.receive_from(5)
        await database_sync_to_async(tournaments.begin)(room)
        call = await of_the_room(page)
        assert f'data-table="/matches/{(await membership_of(guest)).table_id}/"' in call
        assert "round-table" not in call
        await page.send_json_to({"do": "ping"})
        assert "round-table" in await of_the_room(page)


@database_sync_to_async
def feed_on(user, path):
    argument = re.search(r'data-feed="(room=[^"]+)"', people.client_of(user).get(path).text)[1]
    return f"/ws/site/?edition={documents.edition()}&{argument}"


async def test_a_screen_that_is_still_true_is_sent_nothing_but_what_changes_later(scene):
    mina, jun, room, _path = scene
    async with socket_to(await feed_on(mina, room.get_absolute_url()), mina) as page:
        assert await page.receive_nothing(0.3)
        await order(jun, room, "ready")
        update = await page.receive_from(5)
        assert "Everyone is ready" in update and "room-settings" not in update and "mina" not in update


@pytest.mark.parametrize(("what", "seen"), [("say", "hello"), ("ready", "Everyone is ready")])
async def test_what_came_between_a_screen_and_its_feed_is_not_missed(scene, what, seen):
    mina, jun, room, _path = scene
    feed = await feed_on(mina, room.get_absolute_url())
    await order(jun, room, what, text="hello")
    async with socket_to(feed, mina) as page:
        assert seen in await page.receive_from(5)


async def test_a_change_of_screen_is_no_change_of_the_room(scene):
    _mina, jun, room, path = scene
    async with socket_to(path, jun) as before_a_reload:
        await before_a_reload.receive_from(5)
        await order(jun, room, "ready")
    stored = database_sync_to_async(
        lambda: [list(each.objects.values()) for each in (Room, Member, OpenPage)]
    )
    before = await stored()
    async with socket_to(path, jun) as page:
        await page.receive_from(5)
        for screen, kind in enumerate(("drawer", "result", "page")):
            await page.send_json_to(
                {"do": "follow", "screen": screen, "feeds": {"room": f"{room.code}.{kind}"}}
            )
            assert "following" in await page.receive_from(5) and "room-signal" in await page.receive_from(5)
    assert await stored() == before and await is_ready(jun)


async def test_one_reading_of_a_room_is_shared_until_it_changes_or_grows_old(scene, clock):
    _mina, jun, room, _path = scene
    read = database_sync_to_async(lambda: parts.shared(Room.objects.get(pk=room.pk)))
    first = await read()
    await order(jun, room, "say", text="hello")
    assert await read() is first
    await order(jun, room, "ready")
    changed = await read()
    clock.advance(5)
    assert first is not changed is not await read()


async def test_a_page_from_before_an_upgrade_is_told_to_reload(scene):
    mina, _jun, room, _path = scene
    async with socket_to(f"/ws/rooms/{room.code}/?news=1", mina) as page:
        assert await page.receive_from(5) == documents.RELOAD
