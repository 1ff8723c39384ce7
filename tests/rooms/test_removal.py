"""Whoever is put out of a room, in whatever way, is out of its matches too."""

import json

import pytest
from channels.db import database_sync_to_async
from django.db import connections

from accounts import personal_data
from accounts.moderation import suspension
from accounts.social import blocks
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from core import bus
from core.documents import edition
from gameplay import consumers, verify
from gameplay.matches import dealing, store
from gameplay.models import Seat
from tests.rooms.scenes import close_pages, membership_of, open_room, order, pass_time, start
from tests.rooms.tournaments.scenes import begin, finish, live, names_at
from tests.sockets import socket_to


def remove(room, user):
    assert order(room.host, room, f"members/{membership_of(user).pk}/remove") is None


def block(room, user):
    blocks.block(user=room.host, other=user)


def suspend(room, user):
    suspension.suspend(user=user, reason="Spam")


def delete(room, user):
    personal_data.delete_account(user=user)


@pytest.fixture
def people(db, clock):
    pass_time(clock, 20)
    return [member(name) for name in ("mina", "jun", "ren", "ana")]


def status_of(match, user, path=""):
    return client_of(user).get(match.get_absolute_url() + path).status_code


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize("put_out", [remove, block, suspend])
def test_the_autopilot_has_their_seat_at_a_table_with_no_clock(people, clock, put_out, has_left):
    mina, jun, *_ = people
    room = open_room(mina, jun, preset="family")
    match = tables.rig(tables.without_waiting(start(room)), "red-1 red-2", "red-3 red-4 red-6", turn=1)
    if has_left:
        order(jun, room, "leave")
        assert "Remove jun" in client_of(mina).get(room.get_absolute_url()).text
    put_out(room, jun)
    assert [tables.send(match, 1, do) for do in ("pause", "back", "draw")] == ["not_seated"] * 3
    assert dealing.live_match_id(jun) is None
    tables.pass_time(clock, 8)
    assert store.load(match.pk).game.turn == 0


@pytest.mark.parametrize("put_out", [remove, block])
def test_they_see_nothing_of_the_match_and_its_record_still_verifies(people, put_out):
    mina, jun, *_ = people
    room = open_room(*people, teams="on")
    match = start(room)
    put_out(room, jun)
    assert "put out of the room" in client_of(jun).get(match.get_absolute_url()).text
    assert tables.send(match, None, "call_time") is None
    assert [status_of(match, jun, path) for path in ("", "replay/", "record.json")] == [403] * 3
    assert f'"{match.get_absolute_url()}"' not in client_of(jun).get("/").text
    assert verify.check(verify.read(client_of(mina).get(f"/matches/{match.pk}/record.json").content)).over


def test_someone_who_is_let_back_in_watches(people):
    mina, jun, *_ = people
    room = open_room(mina, jun)
    match = start(room)
    remove(room, jun)
    order(mina, room, f"members/{membership_of(jun).pk}/let-back")
    order(jun, room, "join")
    assert "You are watching" in client_of(jun).get(match.get_absolute_url()).text


def test_a_guest_who_logs_out_holds_no_table(people):
    match = start(open_room(people[0], bo := guest("Bo"), preset="family"))
    client_of(bo).post("/accounts/logout/")
    assert store.load(match.pk).seat_states[1].gone


@pytest.mark.parametrize("put_out", [remove, block])
def test_a_match_for_gold_is_played_out_and_no_more(people, clock, put_out):
    mina, jun, ren, _ana = people
    room = open_room(mina, jun, ren, for_gold="on")
    match = start(room)
    put_out(room, jun)
    assert (status_of(match, jun), store.load(match.pk).people) == (200, [0, 1, 2])
    tables.play_to_the_end(match)
    pass_time(clock, 1)
    assert status_of(match, jun) == 200
    assert (names_at(following := start(room)), status_of(following, jun)) == (["mina", "ren"], 403)


@pytest.mark.parametrize("teams", ["on", "off"])
@pytest.mark.parametrize("put_out", [remove, block, suspend, delete])
def test_a_series_ends_rather_than_deal_them_in_again(people, clock, put_out, teams):
    players = people if teams == "on" else people[:2]
    room = open_room(*players, teams=teams, target=500)
    finish(start(room))
    close_pages(players[1])
    for each in {*players} - {players[1]}:
        order(each, room, "ready")
    put_out(room, players[1])
    pass_time(clock, 10)
    room.refresh_from_db()
    assert Seat.objects.filter(user=players[1]).count() == 1 and room.series.ended_at


@pytest.mark.django_db(transaction=True)
async def test_their_open_sockets_are_closed_and_new_ones_refused(clock):
    @database_sync_to_async
    def gather():
        *players, watcher = (member(name) for name in ("mina", "jun", "ren", "ana", "bo"))
        room = open_room(*players, teams="on")
        order(watcher, room, "watch")
        return room, f"/ws/matches/{start(room).pk}/", *players[:2], watcher

    room, path, mina, jun, watcher = await gather()
    async with (
        socket_to(f"{path}?format=json", mina) as hosts,
        socket_to(f"{path}?format=json", jun) as program,
        socket_to(f"/ws/site/?edition={edition()}&match={path.split('/')[3]}", watcher) as page,
    ):
        for each in (hosts, program, page):
            await each.receive_from(5)
        for each in (jun, watcher):
            await database_sync_to_async(remove)(room, each)
        assert json.loads(await program.receive_from(5))["reason"] == "not_seated"
        assert (await program.receive_output(5))["code"] == 4403
        while await page.receive_from(5) != '{"event": "shut_out"}':
            pass
        assert json.loads(await hosts.receive_from(5))["events"] == [{"kind": "gave_up", "seat": 1}]
        async with socket_to(f"{path}?format=json", jun) as again:
            assert json.loads(await again.receive_from(5))["reason"] == "not_seated"
    await database_sync_to_async(connections.close_all)()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("format", ["table", "rounds"])
async def test_a_socket_that_missed_the_news_of_its_removal_is_closed_in_its_turn(clock, monkeypatch, format):
    @database_sync_to_async
    def gather():
        mina, jun, ren, *watchers = (member(name) for name in ("mina", "jun", "ren", "ana", "bo"))
        room = open_room(mina, jun, ren, format=format)
        for each in watchers:
            order(each, room, "watch")
        match = start(room) if format == "table" else live(begin(room))[0]
        return room, f"/ws/matches/{match.pk}/?format=json", jun, *watchers

    room, path, jun, ana, bo = await gather()
    monkeypatch.setattr(consumers, "WATCHERS_A_RESYNC", 1)
    async with socket_to(path, bo) as stays, socket_to(path, jun) as player, socket_to(path, ana) as watcher:
        for each in (stays, player, watcher):
            await each.receive_from(5)
        monkeypatch.setattr(bus, "publish_many", lambda news: None)
        for each in (jun, ana):
            await database_sync_to_async(remove)(room, each)
        for _turn in range(3):
            await consumers.resync()
            clock.advance(1)
        for each in (player, watcher):
            while "reason" not in (said := json.loads(await each.receive_from(5))):
                pass
            assert (said["reason"], (await each.receive_output(5))["code"]) == ("not_seated", 4403)
        await stays.send_json_to({"do": "draw"})
        while "reason" not in (said := json.loads(await stays.receive_from(5))):
            pass
        assert (said["message"], await stays.receive_nothing()) == ("You have no seat in this match.", True)
    await database_sync_to_async(connections.close_all)()


def test_a_removed_guest_is_not_advised_to_ask_for_their_seat(people):
    sam, stranger = guest("Sam"), guest("Kim")
    room = open_room(people[0], sam, people[1])
    address = start(room).get_absolute_url()
    remove(room, sam)
    assert ["ask for your seat" in client_of(each).get(address).text for each in (sam, stranger)] == [
        False,
        True,
    ]
