"""A group's weekly time, its calendar, and calling its people."""

import re
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from dateutil import rrule, tz
from django.test import Client
from django.utils.html import strip_tags
from icalendar import Calendar

from accounts.social import blocks
from bench.harness.people import client_of, guest, member
from rooms.groups import weekly
from tests.rooms.groups.scenes import go_home, kept
from tests.rooms.notifications.steps import deliver, open_a_page, said
from tests.rooms.scenes import membership_of, order, start

FRIDAYS = {"day": 4, "time": "19:30", "zone": "Europe/Madrid"}
ABOUT_TO_START, CALLED = "Fridays: the game is about to start.", "Fridays: mina is calling everyone to play."


def go_to(clock, moment):
    clock.advance(datetime.fromisoformat(f"{moment}Z").timestamp() - clock.wall())


@pytest.fixture
def sora(service):
    return guest("Sora")


@pytest.fixture
def room(mina, jun, sora):
    return kept(mina, jun, sora)


def next_game(user, path, zone):
    client = client_of(user)
    client.cookies["zone"] = zone
    found = re.search(r"\w+, \w+ \d+ · .*?</time>", client.get(path).text, re.S)
    return found and " ".join(strip_tags(found[0]).split())


@pytest.mark.parametrize(
    ("now", "madrid", "new_york", "seoul"),
    [
        ("2027-03-08T12:00", "Friday, March 12 · 7:30 p.m.", "1:30 p.m.", "Saturday, March 13 · 3:30 a.m."),
        # New York's clocks have changed, and Madrid's not yet.
        ("2027-03-12T18:30", "Friday, March 19 · 7:30 p.m.", "2:30 p.m.", "Saturday, March 20 · 3:30 a.m."),
        ("2027-03-27T12:00", "Friday, April 2 · 7:30 p.m.", "1:30 p.m.", "Saturday, April 3 · 2:30 a.m."),
    ],
)
def test_each_reader_sees_it_in_their_zone_across_clock_changes(
    room, mina, jun, clock, now, madrid, new_york, seoul
):
    assert order(mina, room, "weekly", **FRIDAYS) is None
    go_to(clock, now)
    for path in ("/", f"/rooms/{room.code}/group/"):
        assert next_game(jun, path, "Europe/Madrid") == madrid
        assert next_game(jun, path, "America/New_York").endswith(new_york)
        assert next_game(jun, path, "Asia/Seoul") == seoul


@pytest.mark.parametrize(
    ("now", "starts"),
    [
        ("2027-03-27T12:00", ["03-28 01:30", "04-04 00:30"]),
        ("2027-10-30T12:00", ["10-31 00:30", "11-07 01:30"]),
    ],
    ids=["skipped", "repeated"],
)
def test_a_time_that_a_change_skips_or_repeats_comes_once(room, mina, clock, now, starts):
    go_to(clock, now)
    order(mina, room, "weekly", day=6, time="02:30", zone="Europe/Madrid")
    first = weekly.next_start(room.group)
    assert [f"{each:%m-%d %H:%M}" for each in (first, weekly.start_after(room.group, first))] == starts


@pytest.mark.parametrize(
    "change",
    [
        {"day": 7},
        {"day": "Friday"},
        {"day": ""},
        {"time": ""},
        {"time": "24:00"},
        {"zone": "Mars"},
        {"zone": "Factory"},
    ],
)
def test_a_bad_time_changes_nothing(room, mina, change):
    assert order(mina, room, "weekly", **FRIDAYS | change) == "bad_input"
    assert (room.group.weekly_set_at, room.group.zone) == (None, "UTC")


def test_only_the_owner_sets_it_and_their_zone_becomes_the_groups(room, mina, jun):
    assert order(jun, room, "weekly", **FRIDAYS) == "not_owner"
    assert order(mina, room, "weekly", day=0, time="00:00", zone="Asia/Calcutta") is None
    assert next_game(jun, "/", "Asia/Kolkata") == "Monday, January 18 · midnight"
    assert order(mina, room, "weekly") is None
    assert (next_game(jun, "/", "UTC"), room.group.zone) == (None, "Asia/Calcutta")


def calendar_of(room):
    return Client().get(f"/rooms/{room.code}/calendar.ics")


@pytest.mark.parametrize(
    "zone", ["Europe/Madrid", "Australia/Lord_Howe", "Africa/Casablanca", "Asia/Seoul", "UTC"]
)
def test_a_calendar_that_knows_no_zones_gets_every_week_right_from_the_file_alone(room, mina, zone):
    order(mina, room, "weekly", **FRIDAYS | {"zone": zone})
    text = calendar_of(room).text
    (event,) = Calendar.from_ical(text).events
    clocks = UTC if zone == "UTC" else tz.tzical(StringIO(text)).get(zone)
    moment = room.group.weekly_set_at
    for each in rrule.rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start.replace(tzinfo=clocks))[
        :160
    ]:
        moment = weekly.start_after(room.group, moment)
        assert each.timestamp() == moment.timestamp()


def test_the_calendar_names_no_person_and_follows_a_change(mina, jun, clock):
    room = kept(mina, jun, name="Tea; cake, UNO")
    assert calendar_of(room).status_code == 404
    events = []
    for fields in (FRIDAYS, FRIDAYS | {"day": 5}, {}):
        order(mina, room, "weekly", **fields)
        response = calendar_of(room)
        assert response["Content-Type"] == "text/calendar; charset=utf-8"
        assert "mina" not in response.text
        events += Calendar.from_ical(response.text).events
        clock.advance(1)
    first, changed = events
    assert (first["summary"], first["url"]) == (
        "Tea; cake, UNO · Together Uno",
        f"http://testserver/rooms/{room.code}/",
    )
    assert first["uid"] == changed["uid"] and first["sequence"] < changed["sequence"]


def test_a_private_sites_calendar_does_not_name_the_group(room, mina, settings):
    order(mina, room, "weekly", **FRIDAYS)
    settings.UNO_PRIVATE = True
    assert "SUMMARY:Together Uno" in calendar_of(room).text and "Fridays" not in calendar_of(room).text


def test_a_new_link_ends_the_calendars_address_and_a_call_to_the_old_one(phone_of, room, mina, jun):
    phone, old = phone_of(jun), room.code
    order(mina, room, "weekly", **FRIDAYS)
    order(mina, room, "call")
    assert order(mina, room, "group/link") is None
    assert Client().get(f"/rooms/{old}/calendar.ics").status_code == 404
    assert (calendar_of(room).status_code, said(phone)) == (200, [])


def test_its_people_are_told_ten_minutes_before_each_week_until_they_stop_coming(
    phone_of, room, mina, sora, clock
):
    phone = phone_of(sora)
    order(mina, room, "weekly", **FRIDAYS)
    go_home(room, clock)
    go_to(clock, "2027-01-15T18:19:59")
    assert said(phone) == []
    clock.advance(1)
    assert said(phone) == said(phone) == [ABOUT_TO_START]
    assert (phone.pushes[0].ttl, phone.shown[0]["url"]) == (600, f"/rooms/{room.code}/")
    for _week in range(7):
        clock.advance(timedelta(weeks=1).total_seconds())
        deliver()
    assert len(phone.shown) == 5


@pytest.mark.parametrize("late_by", [0, 8 * 24 * 3600])
def test_one_that_an_outage_has_made_late_is_dropped_and_the_next_is_not(
    phone_of, room, mina, jun, clock, late_by
):
    phone = phone_of(jun)
    order(mina, room, "weekly", **FRIDAYS)
    go_to(clock, "2027-01-15T18:30")
    clock.advance(late_by)
    assert said(phone) == []
    go_to(clock, "2027-01-29T18:25" if late_by else "2027-01-22T18:25")
    assert said(phone) == [ABOUT_TO_START]


def test_nor_is_one_tried_again_once_the_time_is_cancelled(phone_of, room, mina, jun, clock):
    phone = phone_of(jun, 503, 201)
    order(mina, room, "weekly", **FRIDAYS)
    go_to(clock, "2027-01-15T18:20")
    deliver()
    order(mina, room, "weekly")
    clock.advance(5)
    assert (said(phone), len(phone.pushes)) == ([], 1)


def test_a_call_reaches_those_who_are_away_once_in_ten_minutes(phone_of, room, mina, jun, sora, clock):
    own, looking, away, outsiders = map(phone_of, (mina, jun, sora, member("stranger")))
    open_a_page(jun)
    order(sora, room, "leave")
    assert [order(mina, room, "call"), order(jun, room, "call")] == [None, "too_many"]
    assert [said(each) for each in (own, looking, away, outsiders)] == [[], [], [CALLED], []]
    clock.advance(600)
    order(mina, room, "call")
    assert said(away) == [CALLED] * 2


def test_only_one_of_its_people_who_is_in_the_room_can_call(room, jun):
    order(jun, room, "leave")
    assert [order(each, room, "call") for each in (jun, member("stranger"))] == [
        "not_in_room",
        "not_in_group",
    ]


@pytest.mark.parametrize("why", ["muted", "blocked", "removed", "barred", "everyone left", "playing"])
def test_a_call_is_not_sent(phone_of, room, mina, jun, sora, clock, why):
    phone = phone_of(sora if why != "blocked" else jun)
    phone.client.post("/notifications/choose/", {"kind": "group"})
    if why == "muted":
        order(sora, room, "mute", other=mina.pk, muted="on")
        go_home(room, clock)
        order(mina, room, "join")
    elif why == "barred":
        assert order(mina, room, f"members/{membership_of(sora).pk}/remove") is None
    elif why == "playing":
        start(room)
    assert order(mina, room, "call") is None
    if why == "blocked":
        blocks.block(user=jun, other=mina)
    elif why == "removed":
        assert order(mina, room, f"group/people/{sora.pk}/remove") is None
    elif why == "everyone left":
        go_home(room, clock, seconds=1)
    assert said(phone) == []
