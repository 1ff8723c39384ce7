"""Pausing a room's match, and what its host may do to a seat."""

import pytest

from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay.matches import store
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
def people(db, clock):
    pass_time(clock, 10)
    return [member(name) for name in ("mina", "jun", "ren")]


def is_paused(room):
    return store.load(room.match_id).pause is not None


def test_anyone_seated_pauses_and_resumes_but_no_watcher(people):
    mina, jun, ren = people
    room = open_room(mina, jun)
    assert order(jun, room, "pause") == "no_match_under_way"
    start(room)
    order(ren, room, "join")
    assert (order(ren, room, "pause"), is_paused(room)) == ("not_seated", False)
    assert ([order(jun, room, "pause") for _tap in range(2)], is_paused(room)) == ([None, None], True)
    assert (order(ren, room, "resume"), is_paused(room)) == ("not_seated", True)
    assert (order(mina, room, "resume"), is_paused(room)) == (None, False)


def test_a_match_for_gold_takes_no_pause_and_no_hand_over(people):
    mina, jun, _ren = people
    room = open_room(mina, jun, for_gold="on")
    start(room)
    asked = [order(mina, room, what) for what in ("pause", f"members/{membership_of(jun).pk}/autopilot")]
    assert asked == ["only_in_free_rooms"] * 2


def test_the_host_hands_any_seat_to_the_autopilot_and_its_owner_can_come_back(people):
    mina, jun, ren = people
    room = open_room(*people)
    match, hand_over = start(room), f"members/{membership_of(jun).pk}/autopilot"
    assert [order(each, room, hand_over) for each in (ren, mina, mina)] == ["not_host", None, None]
    assert store.load(match.pk).people == [0, 2]
    tables.send(match, 1, "back")
    assert store.load(match.pk).people == [0, 1, 2]


def test_in_a_pause_nobody_loses_a_seat_but_an_absent_hosts_role_passes_on(people, clock):
    mina, jun, ren = people
    room = open_room(mina, jun)
    start(room)
    order(ren, room, "join")
    order(jun, room, "pause")
    close_pages(mina)
    close_pages(ren)
    for _poll in range(40):
        described(room, jun)
        pass_time(clock, 20)
    room.refresh_from_db()
    assert (names_in(room), room.host, membership_of(mina).seat) == (["mina", "jun", "ren"], jun, 0)


def test_a_host_who_is_playing_keeps_the_role_with_no_page_of_the_room(people, clock):
    mina, jun, _ren = people
    room = open_room(mina, jun, turn_seconds=0, match_minutes=0)
    tables.without_waiting(start(room))
    close_pages(mina)
    for _poll in range(20):
        described(room, jun)
        pass_time(clock, 20)
    room.refresh_from_db()
    assert room.host == mina


def test_a_host_who_has_given_up_their_seat_can_still_resume(people):
    mina, jun, _ren = people
    room = open_room(mina, jun)
    match = start(room)
    order(mina, room, "pause")
    client_of(mina).post(f"/matches/{match.pk}/give-up/")
    assert described(room, mina)["sitting_out"] == ["mina"]
    assert (order(mina, room, "resume"), is_paused(room)) == (None, False)


def test_polling_keeps_a_person_present_and_ready(people, clock):
    mina, jun, _ren = people
    room = open_room(mina, jun)
    order(jun, room, "ready")
    for _poll in range(20):
        pass_time(clock, 20)
        players = [described(room, each)["players"] for each in (mina, jun)][-1]
    assert [(each["name"], each["ready"]) for each in players] == [("mina", False), ("jun", True)]
