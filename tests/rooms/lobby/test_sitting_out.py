"""Nobody blocks the start, and nobody is charged without agreeing."""

import pytest

from bench.harness import tables
from bench.harness.people import client_of, member
from economy.ledger import books
from tests.rooms.scenes import close_pages, described, leave_gold, open_room, order, pass_time


@pytest.fixture
def people(db, clock):
    return [member(name) for name in ("mina", "jun", "ren")]


def seated(room):
    return [seat.name for seat in room.match.seats.all()]


def test_the_host_starts_with_those_who_are_ready_and_only_they_pay(people, clock):
    mina, jun, ren = people
    room = open_room(*people, for_gold="on")
    leave_gold(ren, 3)
    assert order(mina, room, "start", only_ready="on") == "too_few"
    assert described(room, mina)["sitting_out"] == []
    order(jun, room, "ready")
    assert order(mina, room, "start", only_ready="on") is None
    assert (seated(room), [books.balance(each) for each in people]) == (["mina", "jun"], [482, 482, 3])
    assert "You are watching" in client_of(ren).get(room.match.get_absolute_url()).text

    tables.play_to_the_end(room.match)
    pass_time(clock, 1)
    assert described(room, mina)["sitting_out"] == []


def test_sitting_out_sets_off_a_deal_that_waited_only_for_that_person(people):
    mina, jun, ren = people
    room = open_room(*people)
    for each in (mina, jun):
        order(each, room, "ready")
    order(ren, room, "sit-out", out="on")
    assert seated(room) == ["mina", "jun"]


def test_getting_ready_deals_someone_in_again(people):
    room = open_room(*people)
    order(people[2], room, "sit-out", out="on")
    for each in reversed(people):
        order(each, room, "ready")
    assert seated(room) == ["mina", "jun", "ren"]


def test_a_host_who_sits_out_still_gives_the_start_and_pays_nothing(people):
    mina = people[0]
    room = open_room(*people, for_gold="on")
    order(mina, room, "sit-out", out="on")
    for each in people[1:]:
        order(each, room, "ready")
    assert not room.playing
    assert order(mina, room, "start") is None
    assert (seated(room), books.balance(mina)) == (["jun", "ren"], 500)


def test_someone_left_out_who_is_still_away_does_not_block_the_rematch(people, clock):
    mina, jun, ren = people
    room = open_room(*people)
    close_pages(ren)
    order(jun, room, "ready")
    order(mina, room, "start", only_ready="on")
    first = tables.play_to_the_end(room.match)
    for each in (mina, jun):
        order(each, room, "rematch")
    assert (room.match != first, seated(room)) == (True, ["mina", "jun"])
