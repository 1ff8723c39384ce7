import pytest
from channels.db import database_sync_to_async
from django.db import connections

from bench.harness import people
from core import bus
from rooms import consumers
from rooms.display import parts
from rooms.models import Room
from tests.rooms import scenes
from tests.rooms.tournaments import scenes as tournaments
from tests.sockets import socket_to

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]

member, open_room, order, membership_of = map(
    database_sync_to_async, (people.member, scenes.open_room, scenes.order, scenes.membership_of)
)


@pytest.fixture
async def scene():
    mina, jun = await member("mina"), await member("jun")
    room = await open_room(mina, jun)
    yield mina, jun, room, f"/ws/rooms/{room.code}/"
    # The communicator stops Channels from closing connections, and a closing socket uses one.
    await database_sync_to_async(connections.close_all)()


async def test_a_page_gets_everything_once_and_then_only_what_changed(scene):
    mina, jun, room, path = scene
    async with socket_to(path, mina) as page:
        assert 'id="room-settings"' in await page.receive_from(5)
        await order(jun, room, "say", text="<b>hello")
        talk = await page.receive_from(5)
        assert "&lt;b&gt;hello" in talk and "beforeend" in talk and "room-seats" not in talk
        await order(jun, room, "ready")
        update = await page.receive_from(5)
        assert "Everyone is ready" in update and "room-settings" not in update and "hello" not in update
        await order(mina, room, "start")
        assert f'data-table="/matches/{room.match_id}/"' in await page.receive_from(5)


async def test_a_mute_takes_lines_away_and_an_unmute_puts_them_back_in_order(scene):
    mina, jun, room, _path = scene
    await order(jun, room, "say", text="first")
    await order(mina, room, "say", text="second")
    async with socket_to(f"/ws/site/?room={room.code}.drawer", mina) as page:
        assert "room-seats" not in await page.receive_from(5)
        await order(mina, room, "mute", other=jun.pk, muted="on")
        assert 'hx-swap-oob="delete"' in await page.receive_from(5)
        await order(mina, room, "mute", other=jun.pk)
        talk = await page.receive_from(5)
        assert talk.index("first") < talk.index("second")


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


async def test_pings_keep_a_person_present_and_closing_clears_ready(scene, clock):
    _, jun, room, path = scene
    async with socket_to(path, jun) as page:
        await page.receive_from(5)
        await order(jun, room, "ready")
        await page.receive_from(5)
        clock.advance(25)
        for _ in range(2):
            await page.send_json_to({"do": "ping"})
            await page.receive_from(5)
        clock.advance(25)
        assert (await membership_of(jun)).page and (await membership_of(jun)).is_here
    place = await membership_of(jun)
    assert (place.state, place.ready, place.is_here) == ("in", False, False)


async def test_an_old_socket_that_is_noticed_dead_late_takes_nothing_from_the_new_one(scene):
    _, jun, room, path = scene
    async with socket_to(path, jun) as old:
        await old.receive_from(5)
        async with socket_to(path, jun) as new:
            await new.receive_from(5)
            await order(jun, room, "ready")
            await old.disconnect(timeout=5)
            assert (await membership_of(jun)).ready


async def test_a_removed_person_is_told_and_hears_no_more(scene):
    mina, jun, room, path = scene
    async with socket_to(path, jun) as page:
        await page.receive_from(5)
        await order(mina, room, f"members/{(await membership_of(jun)).pk}/remove")
        assert 'data-reason="removed"' in await page.receive_from(5)
        assert (await page.receive_output(5))["code"] == 4403


async def test_a_stranger_cannot_tell_a_real_code_from_a_wrong_one(scene):
    stranger, answers = await member("ana"), []
    for path in (scene[3], "/ws/rooms/AAAAAAAA/"):
        async with socket_to(path, stranger) as page:
            answers.append((await page.receive_from(5), (await page.receive_output(5))["code"]))
    assert answers[0] == answers[1] and answers[0][1] == 4403


@pytest.fixture
async def crowd(monkeypatch):
    monkeypatch.setattr(consumers, "REST_SECONDS_A_HEAD", 0)
    yield await database_sync_to_async(tournaments.gather)(12, "knockout")
    await database_sync_to_async(connections.close_all)()


async def test_one_of_a_crowd_is_called_to_a_table_first_and_shown_the_rest_if_they_stay(crowd):
    room, (_host, guest, *_) = crowd
    async with socket_to(f"/ws/rooms/{room.code}/", guest) as page:
        await page.receive_from(5)
        await database_sync_to_async(tournaments.begin)(room)
        call = await page.receive_from(5)
        assert f'data-table="/matches/{(await membership_of(guest)).table_id}/"' in call
        assert "room-tables" not in call
        await page.send_json_to({"do": "ping"})
        assert "pong" in await page.receive_from(5)
        assert "round-tables" in await page.receive_from(5)


async def test_pages_that_open_and_close_at_a_table_leave_the_room_as_it_was(crowd):
    room, (_host, guest, *_) = crowd
    await database_sync_to_async(tournaments.begin)(room)
    before = room.version
    async with socket_to(f"/ws/site/?room={room.code}.drawer", guest) as page:
        await page.receive_from(5)
        assert (await membership_of(guest)).has_a_page
    await room.arefresh_from_db()
    assert room.version == before


async def test_a_crowd_shares_one_reading_of_its_room_until_it_changes_or_grows_old(crowd, clock):
    room, (host, *_) = crowd
    read = database_sync_to_async(lambda: parts.shared(Room.objects.get(pk=room.pk)))
    first = await read()
    assert await read() is first
    await order(host, room, "say", text="hello")
    changed = await read()
    clock.advance(5)
    assert first is not changed is not await read()
