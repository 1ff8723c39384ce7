"""The host pins the link of a call, for those in the room alone."""

import pytest
from django.test import Client

from accounts import personal_data
from bench.harness.people import client_of, exported, member
from tests.rooms.scenes import described, open_room, order, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

LINK = "https://call.example.com/abc?pwd=1"


@pytest.fixture
def room():
    return open_room(member("mina"), member("jun"))


def test_it_is_shown_in_the_room_and_at_its_table_and_nowhere_else(room):
    jun, url = room.roster()[1].user, room.get_absolute_url()
    assert order(jun, room, "call-link", link=LINK) == "not_host"
    assert order(room.host, room, "call-link", link=LINK) is None
    for inside in (url, start(room).get_absolute_url()):
        assert f'href="{LINK}"' in (shown := client_of(jun).get(inside).text)
        assert ">call.example.com<" in shown
    stranger = client_of(member("stranger"))
    for outside in (url, f"{url}tv/"):
        assert "call.example" not in Client().get(outside).text + stranger.get(outside).text
    order(room.host, room, "call-link")
    assert described(room, jun)["call_link"] is None


@pytest.mark.parametrize(
    ("typed", "pinned"),
    [
        (" Call.Example.com/Abc ", "https://call.example.com/Abc"),
        ("https://еxample.com/a", "https://xn--xample-2of.com/a"),
        ("https://еxample.com:8443/a", "https://xn--xample-2of.com:8443/a"),
        ("https://example.рф:8443/a", "https://example.xn--p1ai:8443/a"),
        ("javascript:alert(1)", ""),
        ("http://example.com/", ""),
        ("https://call.example.com@other.example/", ""),
        ("https://other.example\\@call.example.com/", ""),
        ("Join my call: https://call.example.com/1", ""),
        ("https://example.com/" + "a" * 500, ""),
    ],
)
def test_the_name_that_is_shown_is_the_one_that_opens(room, typed, pinned):
    assert order(room.host, room, "call-link", link=typed) == (None if pinned else "bad_input")
    assert room.call_link == pinned


def test_it_is_in_the_export_of_whoever_pinned_it_and_goes_with_them(room):
    order(mina := room.host, room, "call-link", link=LINK)
    assert exported(mina)["call_links"] == [LINK]
    personal_data.delete_account(user=mina)
    room.refresh_from_db()
    assert room.call_link == ""
