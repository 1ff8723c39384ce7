"""A set start is the moment that the host meant, and never goes without a word."""

import zoneinfo

import pytest
from django.test import Client

from bench.harness.people import client_of
from core import zones
from rooms.screen.scenes import state_of
from tests.rooms.scenes import order, pass_time
from tests.rooms.tournaments.scenes import gather, in_hours

pytestmark = pytest.mark.usefixtures("running_site")


@pytest.fixture
def no_system_zones():
    """Newer systems leave out the old names that browsers still give."""
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache(only_keys=["Asia/Calcutta"])
    zones._known.cache_clear()
    yield
    zoneinfo.reset_tzpath()
    zones._known.cache_clear()


@pytest.mark.parametrize(
    ("zone", "typed", "stored"),
    [
        ("Asia/Calcutta", "2027-01-20T20:00", "14:30"),
        ("Asia/Atlantis", "2027-01-20T20:00", None),
        ("Asia/Atlantis", "2027-01-20T20:00+05:30", "14:30"),
        ("Asia/Atlantis", "2027-01-20T14:30:00.000Z", "14:30"),
        ("", "2027-01-20T20:00", "20:00"),
    ],
)
def test_a_time_is_never_read_in_another_zone_than_the_readers(no_system_zones, zone, typed, stored):
    room, (host,) = gather(1, "rounds")
    client = client_of(host)
    client.cookies["zone"] = zone
    answer = client.post(f"/rooms/{room.code}/schedule/", {"at": typed})
    room.refresh_from_db()
    assert (room.starts_at and f"{room.starts_at:%H:%M}") == stored
    assert stored or "does not know your time zone" in answer.text


def missed(clock):
    room, people = gather(2, "rounds")
    order(people[0], room, "schedule", at=in_hours(0.001))
    pass_time(clock, 5)
    room.refresh_from_db()
    return room, people


def test_a_start_with_too_few_players_says_so_until_another_is_set(clock):
    room, (host, other) = missed(clock)
    url = room.get_absolute_url()
    for shown in (
        client_of(other).get(url).text,
        Client().get(url).text,
        state_of(room, room.code, None).scene.html,
    ):
        assert "the tournament did not start" in shown
    order(host, room, "schedule", at=in_hours(1))
    assert "did not start" not in client_of(other).get(url).text


def test_whoever_comes_after_the_room_has_expired_is_told_too(clock):
    room, (host, _other) = missed(clock)
    for seconds in (301, 1801):
        pass_time(clock, seconds)
    assert "its tournament did not start" in client_of(host).get(room.get_absolute_url()).text
