import struct
from html.parser import HTMLParser

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.social import blocks
from bench.harness.people import client_of, guest, member
from bench.harness.visitor import PASSWORD
from gameplay.engine import Clocks
from rooms import limits
from rooms.lobby import codes, sharing
from tests.rooms.scenes import names_in, open_room, order, start

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def mina():
    return member("mina")


def open_graph(html):
    found, parser = {}, HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.update(
        {dict(attrs).get("property"): dict(attrs).get("content")}
    )
    parser.feed(html)
    return found


def png_size(data):
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", data[16:24])


def test_a_new_room_needs_no_field_and_has_the_plain_rules(mina):
    room = open_room(mina)
    assert (room.host, room.rules.names, room.for_gold, room.clocks) == (mina, [], False, Clocks())
    assert f"http://testserver/rooms/{room.code}/" in client_of(mina).get(room.get_absolute_url()).text


def test_a_visitor_must_log_in_to_open_a_room():
    assert Client().post("/rooms/new/").url.startswith("/accounts/login/")


@pytest.mark.parametrize(
    "typed",
    [
        "a01c-85v2",
        " A O I C  B S U Z ",
        "aolc–85v2",
        "Ａ０１Ｃ－８５Ｖ２",
        "АО1С_85V2",
        "http://10.0.0.2:8000/rooms/A01C85V2/?from=chat",
    ],
)
def test_a_code_survives_case_spaces_dashes_and_look_alikes(typed):
    assert codes.normalise(typed) == "A01C85V2"


def test_codes_are_many_and_each_is_its_own_normal_form():
    made = {codes.generate() for _ in range(500)}
    assert len(made) == 500 and set("".join(made)) == set(codes.ALPHABET)
    assert all(codes.normalise(code) == code for code in made)
    assert len(codes.ALPHABET) ** codes.LENGTH > 2**38


def test_a_typed_code_and_a_sloppy_link_lead_to_the_room(mina):
    room = open_room(mina)
    assert Client().get("/rooms/", {"code": room.spaced_code.lower()}).url == room.get_absolute_url()
    assert Client().get(f"/rooms/{room.spaced_code.lower()}/").url == room.get_absolute_url()


@pytest.mark.parametrize("code", ["AAAAAAAA", "x", "%00", "%ED%A0%80", "9" * 3000])
def test_an_unknown_room_says_so(code):
    for response in (Client().get(f"/rooms/{code}/"), Client().get(f"/rooms/?code={code}")):
        assert response.status_code == 404 and "no room with that code" in response.text


def test_after_too_many_wrong_codes_a_right_one_fails_too_except_for_those_inside(mina, clock):
    room, guesser = open_room(mina), Client()
    for _ in range(limits.WRONG_CODES.count - 1):
        limits.WRONG_CODES.take("127.0.0.1")
    assert guesser.get("/rooms/AAAAAAAA/qr.png").status_code == 404
    assert guesser.get(room.get_absolute_url()).status_code == 429
    assert guesser.post(f"/rooms/{room.code}/join/", {"name": "Bo"}).status_code == 429
    assert client_of(mina).get(room.get_absolute_url()).status_code == 200
    clock.advance(limits.WRONG_CODES.seconds)
    assert guesser.get(room.get_absolute_url()).status_code == 200


def test_fetching_the_link_changes_nothing(mina):
    room = open_room(mina)
    clients = [Client(), client_of(member("jun")), client_of(mina)]
    with CaptureQueriesContext(connection) as run:
        for client in clients:
            assert client.get(room.get_absolute_url()).status_code == 200
    assert {query["sql"].split()[0] for query in run.captured_queries} == {"SELECT"}


def test_the_link_has_open_graph_tags_in_which_a_name_stays_text():
    name = '"><script>x</script>&'
    room = open_room(guest(name))
    page = Client().get(room.get_absolute_url()).text
    tags = open_graph(page)
    assert "<script>x" not in page
    assert tags["og:title"] == f"Play UNO with {name}"
    assert tags["og:url"] == f"http://testserver/rooms/{room.code}/"
    with open(finders.find(tags["og:image"].removeprefix("http://testserver/static/")), "rb") as picture:  # noqa: PTH123
        assert png_size(picture.read()) == (800, 400)


@pytest.mark.parametrize(
    ("host", "public", "lan", "expected", "warned"),
    [
        ("127.0.0.1:8000", "", "", "http://127.0.0.1:8000", True),
        ("localhost:8000", "", "", "http://localhost:8000", True),
        ("[::1]:8000", "", "http://192.168.0.7:8000", "http://192.168.0.7:8000", False),
        ("testserver", "", "http://192.168.0.7:8000", "http://testserver", False),
        ("127.0.0.1", "https://uno.example", "http://192.168.0.7:8000", "https://uno.example", False),
    ],
)
def test_link_and_qr_code_carry_an_address_for_others(mina, settings, host, public, lan, expected, warned):
    settings.UNO_PUBLIC_URL, settings.UNO_LAN_URL = public, lan
    room, client = open_room(mina), client_of(mina)
    link = expected + room.get_absolute_url()
    page = client.get(room.get_absolute_url(), headers={"host": host}).text
    assert f'value="{link}"' in page
    assert ("works only on this computer" in page) == ('href="/guides/online/"' in page) == warned
    picture = client.get(f"/rooms/{room.code}/qr.png", headers={"host": host})
    assert picture["Content-Type"] == "image/png" and min(png_size(picture.content)) > 300
    assert picture.content == sharing.qr_png(link)


def test_a_visitor_types_a_name_and_sits_down(mina):
    room, visitor = open_room(mina), Client()
    assert visitor.post(f"/rooms/{room.code}/join/", {"name": " 할머니 "}).url == room.get_absolute_url()
    assert names_in(room) == ["mina", "할머니"]
    assert visitor.get("/api/me/").json()["gold"] == 0


@pytest.mark.parametrize(
    ("name", "reason"), [("ＭＩＮＡ", "name_taken"), ("", "bad_name"), ("a\0", "bad_name")]
)
def test_a_refused_name_makes_no_guest(mina, name, reason):
    assert order(None, open_room(mina), "join", name=name) == reason
    assert User.objects.count() == 1


def test_a_guest_gives_way_to_an_account_of_the_same_name(mina):
    room = open_room(mina, guest("Jun"), member("jun"))
    assert names_in(room) == ["mina", "Jun 2", "jun"]


def test_a_full_room_says_so_and_makes_no_guest(mina):
    room = open_room(mina, member("jun"), size=2)
    assert "This room is full" in Client().get(room.get_absolute_url()).text
    assert order(None, room, "join", name="Bo") == "room_full"
    assert User.objects.count() == 2


def test_joining_twice_gives_one_seat_and_another_room_takes_its_place(mina):
    jun = member("jun")
    first, second = open_room(mina, jun, jun), open_room(member("ana"), size=2)
    assert names_in(first) == ["mina", "jun"]
    order(jun, second, "join")
    assert order(mina, second, "join") == "room_full"
    assert (names_in(first), names_in(second)) == (["mina"], ["ana", "jun"])


def test_someone_the_host_has_blocked_cannot_come_in(mina):
    jun = member("jun")
    blocks.block(user=mina, other=jun)
    assert order(jun, open_room(mina), "join") == "not_welcome"


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("login", {"login": "mina", "password": PASSWORD}),
        ("signup", {"username": "jun", "password1": PASSWORD, "password2": PASSWORD}),
    ],
)
def test_logging_in_or_registering_from_the_link_returns_to_the_room(mina, route, fields):
    room, visitor = open_room(mina), Client()
    way_in = f"/accounts/{route}/?next={room.get_absolute_url()}"
    assert way_in in visitor.get(room.get_absolute_url()).text
    assert visitor.post(way_in, fields).url == room.get_absolute_url()


def test_a_guest_who_registers_keeps_seat_and_match(mina):
    bo = guest("Bo")
    room = open_room(mina, bo)
    match, client = start(room), client_of(bo)
    client.post("/accounts/signup/", {"username": "bobby", "password1": PASSWORD, "password2": PASSWORD})
    assert names_in(room) == ["mina", "bobby"]
    assert client.get("/api/me/").json() == {"username": "bobby", "gold": 500, "match": match.pk}
