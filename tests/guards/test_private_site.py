"""Walks every route and socket of a private site. A new one is shut until config/privacy.py names it."""

import pytest
from channels.db import database_sync_to_async as in_db
from django.urls import path, reverse

from bench.harness import tables
from bench.harness.people import client_of
from config import privacy, urls
from gameplay.deeds import counting
from tests.accounts.steps import set_club
from tests.guards.routes import LOGIN, OPEN, PARTS, ROUTES, SOCKETS, Requests
from tests.guards.test_routes import outcome, reception
from tests.rooms.scenes import order

NAMES, NEWS = ("Zelda", "Yuki", "Sora"), "Finals on Friday"

urlpatterns = [*urls.urlpatterns, path("added/", lambda request: 1 / 0)]


@pytest.fixture
def private(scene, settings):
    settings.UNO_PRIVATE = True
    set_club(announcement=NEWS)
    # Names that are no words of any page.
    for user, name in zip((scene.owner, scene.friend), NAMES, strict=False):
        user.username = name
        user.save()
    return scene


def walk(scene, person):
    good = Requests(scene)
    for name, route in ROUTES.items():
        for method in ("get", "post"):
            if getattr(route, method):
                yield name, method, scene.ask(person, method, good.path(name), good.fields(name))


def test_the_lists_name_only_routes_that_exist():
    assert set(PARTS) >= privacy.THE_WAY_IN | privacy.A_ROOMS_DOOR | privacy.A_GUESTS_OWN


@pytest.mark.parametrize("guests", [True, False])
def test_a_visitor_gets_only_the_way_in_and_learns_of_nobody(private, settings, guests):
    settings.UNO_GUESTS = guests
    for name, method, response in walk(private, "visitor"):
        if name not in privacy.THE_WAY_IN and not (guests and name in privacy.A_ROOMS_DOOR):
            assert (outcome(response), response.changed) in [(LOGIN, False), (401, False)], name
        if method == "get":
            assert not [each for each in (*NAMES, NEWS, "og:") if each in response.body], name


def test_a_route_that_nobody_has_listed_is_shut(private, settings):
    settings.ROOT_URLCONF = __name__
    assert [outcome(private.ask(each, "get", "/added/")) for each in ("visitor", "guest")] == [LOGIN, 403]


def test_a_guest_of_no_room_learns_of_nobody(private):
    public = tables.play_to_the_end(tables.deal(private.owner, private.friend, mode="duel"))
    for name in ("match", "replay", "match_record"):
        assert private.ask("guest", "get", reverse(name, args=[public.pk])).status_code == 403
    for name, method, response in walk(private, "guest"):
        # The profile's address has the name that they typed.
        if method == "get" and name != "profile":
            assert not [each for each in NAMES if each in response.body], name
        if name in ("play", "room_new", "rankings", "profile", "room_screen", "room_qr"):
            assert (response.status_code, response.changed) == (403, False), name


def test_a_guest_comes_by_the_link_and_has_that_room_and_its_matches(private, client):
    room = private.room
    assert "Zelda" in client.post(f"/rooms/{room.code}/join/", {"name": "Ren"}, follow=True).text
    assert client.get("/").url == room.get_absolute_url()
    assert order(private.roommate, room, "say", text="hello") is None
    good = Requests(private)
    for name in ("room_screen", "room_qr", "api_room", "match", "replay", "tournament", "account_settings"):
        assert private.ask("roommate", "get", good.path(name)).status_code == 200, name
    assert private.ask("roommate", "get", reverse("report", args=[private.owner.pk])).status_code == 200


def test_a_guests_result_links_to_no_page_that_is_shut_to_them(private):
    match = tables.play_to_the_end(tables.deal(private.owner, private.roommate))
    counting.sweep()
    for person, is_linked in (("owner", True), ("roommate", False)):
        parts = ("", "hands/", "gains/", "deal/")
        answers = [private.ask(person, "get", match.get_absolute_url() + part) for part in parts]
        assert {answer.status_code for answer in answers} == {200}
        page = "".join(answer.body for answer in answers)
        assert "Your progress" in page
        assert [reverse(name) in page for name in ("missions", "deal_guide")] == [is_linked] * 2


def test_a_guest_can_take_the_lesson_that_the_rules_offer_and_is_led_back_to_their_room(private):
    client = client_of(private.roommate)
    assert reverse("learn") in client.get(reverse("rules")).text
    assert client.get(reverse("learn")).status_code == 200
    table = client.post(reverse("learn")).url
    client.post(f"{table}give-up/")
    assert "Back to the room" in (result := client.get(table).text) and "Now play for real" not in result


def test_members_and_their_bots_have_the_whole_site(private, client):
    for name in ("home", "rankings", "profile", "room", "room_screen"):
        assert private.ask("stranger", "get", Requests(private).path(name)).status_code == 200
    for token, status in ((private.token, 200), ("uno_a-guess", 401)):
        assert client.get("/api/me/", headers={"authorization": f"Bearer {token}"}).status_code == status


@pytest.mark.django_db(transaction=True)
async def test_no_socket_opens_to_a_visitor_and_the_screen_only_to_members_and_the_rooms_guests(private):
    match = await in_db(private.deal)()
    for pattern in SOCKETS:
        address = pattern.replace("<int:match_id>", str(match.pk)).replace("<str:code>", private.room.code)
        assert await reception(f"/{address}", None) == 4401, address
    screen, people = f"/ws/rooms/{private.room.code}/tv/", (private.guest, private.roommate, private.stranger)
    assert [await reception(screen, each) for each in people] == [4403, OPEN, OPEN]
