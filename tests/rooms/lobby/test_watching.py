"""People in a room without a seat, and the line for one."""

import pytest
from django.test import Client

from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from rooms import limits
from rooms.lobby import watching
from tests.rooms.scenes import (
    close_pages,
    described,
    membership_of,
    names_in,
    open_room,
    order,
    pass_time,
    start,
)


@pytest.fixture
def room(db, clock):
    pass_time(clock, 20)
    return open_room(member("mina"), member("jun"), size=2)


def watcher(room, name, **fields):
    assert order(None, room, "watch", name=name, **fields) is None
    return User.objects.get(display_name=name)


def lists(room):
    return names_in(room), *(described(room, room.host)[name] for name in ("watchers", "line"))


def test_a_full_room_offers_watching_and_a_place_in_line(room):
    door = Client().get(room.get_absolute_url()).text
    assert "Just watch" in door and "Wait in line for a seat" in door
    assert order(None, room, "join", name="Bo") == "room_full"
    assert order(None, room, "watch", name="JUN") == "name_taken"


def test_a_watcher_chats_blocks_no_start_and_sees_no_hand(room):
    bo = watcher(room, "Bo")
    assert [each["name"] for each in described(room, bo)["players"]] == ["mina", "jun"]
    assert (order(bo, room, "say", text="hello"), order(bo, room, "ready")) == (None, "watching")
    match = start(room)
    for each in (bo, watcher(room, "Late")):
        assert client_of(each).get(match.get_absolute_url()).context["view"].hands == (None, None)
    assert order(bo, room, "pause") == "not_seated"
    assert order(room.host, room, "watch") == "match_under_way"


def test_a_watcher_pays_nothing_and_need_hold_no_gold(room):
    watcher(room, "Bo")
    order(room.host, room, "settings", setting="for_gold", value="on")
    assert start(room).seats.count() == 2


def test_a_seat_that_falls_free_goes_to_the_first_in_line(room, clock):
    watcher(room, "Onlooker")
    for name in ("First", "Second", "Third"):
        clock.advance(1)
        watcher(room, name, line="on")
    order(User.objects.get(display_name="First"), room, "watch", line="on")
    order(room.roster()[1].user, room, "leave")
    assert lists(room) == (["mina", "First"], ["Second", "Third", "Onlooker"], ["Second", "Third"])
    order(room.host, room, "watch")
    assert names_in(room) == ["First", "Second"]
    order(room.host, room, "settings", setting="format", value="rounds")
    assert lists(room) == (["First", "Second", "Third"], ["mina", "Onlooker"], [])
    assert order(room.host, room, "join") is None and "mina" in names_in(room)


def test_a_host_who_only_watches_can_start_for_the_others(room):
    order(room.host, room, "watch")
    order(room.host, room, "bots")
    assert [seat.user_id for seat in start(room).seats.all()] == [room.roster()[0].user_id, None]


def test_turning_watching_off_sends_the_watchers_out_and_unreadies_nobody(room):
    bo, jun = watcher(room, "Bo"), room.roster()[1].user
    order(jun, room, "ready")
    assert order(room.host, room, "settings", setting="watching", value="") is None
    assert order(room.host, room, "start") is None
    assert order(bo, room, "watch") == "no_watching"
    assert client_of(bo).get(room.match.get_absolute_url()).status_code == 403
    assert Client().get(f"/rooms/{room.code}/tv/").status_code == 403


def test_watchers_and_shared_screens_have_one_limit(room, monkeypatch):
    monkeypatch.setitem(watching.screens, room.pk, limits.WATCHERS - 1)
    watcher(room, "Bo")
    assert order(None, room, "watch", name="Cy") == "too_many_watchers"
    assert not User.objects.filter(display_name="Cy").exists()


def test_an_absent_watcher_goes_even_during_a_pause(room, clock):
    close_pages(watcher(room, "Bo"))
    start(room)
    order(room.host, room, "pause")
    pass_time(clock, 301)
    assert lists(room) == (["mina", "jun"], [], [])


def test_people_in_one_room_get_different_pictures_and_keep_their_own(db):
    people = [member(f"cat{number}") for number in range(5)]
    User.objects.update(avatar="cat")
    room = open_room(*(User.objects.get(pk=each.pk) for each in people))
    for number in range(5):
        order(None, room, "join", name=f"Guest {number}")
    for name in ("Bo", "Cy"):
        watcher(room, name)
    assert len({each.avatar for each in room.everyone()}) == 12
    assert [seat.avatar for seat in start(room).seats.all()] == [each.avatar for each in room.roster()]
    assert User.objects.filter(avatar="cat").count() == 5
    tables.play_to_the_end(room.match)
    order(people[0], room, "leave")
    described(room, people[1])
    assert membership_of(people[1]).avatar == "cat"


def test_a_picture_from_the_shop_is_never_swapped_for_another(db):
    people = [member(f"otter{number}") for number in range(3)]
    User.objects.update(avatar="otter")
    room = open_room(*(User.objects.get(pk=each.pk) for each in people))
    assert [each.avatar for each in room.everyone()] == ["otter"] * 3


def test_a_visitor_opens_a_room_with_a_name_and_a_bad_name_makes_nothing(db):
    client = Client()
    assert client.post("/rooms/new/").url.startswith("/accounts/login/")
    assert (client.post("/rooms/new/", {"name": " "}).status_code, User.objects.count()) == (400, 0)
    assert client.post("/rooms/new/", {"name": "Mina"}, follow=True).context["room"].host.name == "Mina"


def test_the_hub_shows_a_listed_room_to_those_who_could_come_in(room):
    def sees(user):
        return room.get_absolute_url() in client_of(user).get("/").text.partition('id="listed-rooms"')[2]

    bo, pest = guest("Bo"), member("pest")
    assert not sees(bo)
    order(room.host, room, "settings", setting="listed", value="on")
    client_of(room.host).post(f"/friends/{pest.pk}/", {"do": "block"})
    assert [sees(each) for each in (bo, pest, room.host)] == [True, False, False]
    order(room.host, room, "settings", setting="watching", value="")
    assert not sees(bo)
