"""Hand after hand to a target, through restarts, leavers and latecomers."""

import pytest
from django.core.cache import cache

from bench.harness import tables
from bench.harness.people import client_of, exported, member
from core import crowding
from gameplay.engine import Clocks
from gameplay.matches import dealing, ending, store, wrap_up
from gameplay.models import Match
from rooms import tasks
from rooms.programmes.series import scoreboard
from rooms.programmes.series.programme import SeriesProgramme
from tests.rooms.scenes import close_pages, described, names_in, open_room, order, pass_time, pulse, start


@pytest.fixture
def people(db, clock):
    pass_time(clock, 20)
    return [member(name) for name in ("mina", "jun", "ren")]


@pytest.fixture
def room(people):
    room = open_room(*people, target=200)
    start(room)
    return room


def win(room, seat, each_loses="wild", tell=True):
    """That seat goes out, and every other is left with the same hand."""
    room.refresh_from_db()
    hands = ["red-1" if other == seat else each_loses for other in range(room.match.seats.count())]
    tables.rig(room.match, *hands, turn=seat)
    assert tables.send(room.match, seat, "play", "red-1") is None
    if tell:
        wrap_up.sweep()
    room.refresh_from_db()


def next_hand(room, clock):
    pass_time(clock, 10)
    room.refresh_from_db()
    assert room.playing
    return [seat.name for seat in room.match.seats.all()]


def series(room):
    room.refresh_from_db()
    return described(room, room.host)["series"]


def test_hands_are_dealt_by_themselves_until_a_total_reaches_the_target(room, people, clock):
    assert series(room) == {
        "target": 200,
        "hands": 0,
        "totals": {"mina": 0, "jun": 0, "ren": 0},
        "winners": [],
    }
    win(room, 1)
    pass_time(clock, 9)
    assert Match.objects.count() == 1
    pass_time(clock, 1)
    win(room, 0, "red-9")
    next_hand(room, clock)
    table = client_of(people[0]).get(room.match.get_absolute_url()).text
    assert ("Hand 3 · first to 200" in table, "Total: 100" in table) == (True, True)
    win(room, 1)
    finish = {"target": 200, "hands": 3, "totals": {"mina": 18, "jun": 200, "ren": 0}, "winners": ["jun"]}
    pass_time(clock, 20)
    assert (series(room), Match.objects.count()) == (finish, 3)
    assert len(exported(people[0])["series_hands"]) == 3

    start(room)
    assert (series(room)["hands"], series(room)["winners"]) == (0, [])


def test_each_hands_page_shows_the_series_as_it_stood_then(room, people, clock):
    own, first = client_of(people[1]), room.match.get_absolute_url()
    win(room, 1, tell=False)
    assert [words in own.get(first).text for words in ("You take the hand", "Next hand in", "50 points")] == [
        True
    ] * 3
    next_hand(room, clock)
    win(room, 1)
    last = own.get(room.match.get_absolute_url()).text
    assert [words in last for words in ("You win the series!", "<polyline", "Rematch")] == [True] * 3
    assert [words in own.get(first).text for words in ("Hand 1 ·", "win the series")] == [True, False]


def test_the_next_hand_comes_at_once_when_everyone_has_asked(room, people):
    win(room, 0)
    for each in people:
        assert not room.playing
        order(each, room, "ready")
    assert room.playing


def test_settings_are_frozen_between_hands(room, people):
    win(room, 0)
    assert order(people[0], room, "settings", setting="target", value=1000) == "series_under_way"


def test_level_leaders_play_on_unless_they_are_partners(people, clock):
    room = open_room(*people, target=200)
    match = tables.without_waiting(start(room))
    tables.rig(match, "red-1 blue-1", "blue-1", "wild wild wild wild", clocks=Clocks(match=5000))
    tables.send(match, 0, "play", "red-1")
    tables.pass_time(clock, 9)
    assert (series(room)["totals"], series(room)["winners"]) == ({"mina": 200, "jun": 200, "ren": 0}, [])

    four = [member(name) for name in ("ada", "bo", "cy", "di")]
    room = open_room(*four, target=200, teams="on")
    start(room)
    win(room, 0, "wild wild")
    assert series(room)["winners"] == ["ada", "cy"]
    assert [place.rank for place in scoreboard.board_of(room.series).places] == [1, 1, 2, 2]


def test_level_leaders_who_have_had_the_same_seat_in_turn_are_no_partners(room, people, clock):
    tables.rig(room.match, "red-1 blue-1", "blue-1", "wild wild wild wild", clocks=Clocks(match=5000))
    tables.send(tables.without_waiting(room.match), 0, "play", "red-1")
    tables.pass_time(clock, 9)
    order(people[0], room, "leave")
    assert next_hand(room, clock) == ["jun", "ren"]
    win(room, 1, "red-9")
    assert (series(room)["totals"], series(room)["winners"]) == ({"mina": 200, "jun": 200, "ren": 9}, [])


def test_a_void_hand_is_dealt_again(room, clock):
    ending.void(match_id=room.match_id, reason="test")
    assert (next_hand(room, clock), series(room)["hands"]) == (["mina", "jun", "ren"], 0)


@pytest.mark.parametrize("told", [True, False])
def test_a_restart_between_hands_deals_the_next_once_and_waits_for_the_pages(room, clock, told):
    win(room, 0, tell=told)
    cache.clear()
    clock.advance(3600)
    pulse()
    for matches, seconds in ((1, 0), (1, 14), (2, 1), (2, 5)):
        pass_time(clock, seconds)
        tasks.sweep()
        assert Match.objects.count() == matches
    assert (series(room)["hands"], names_in(room)) == (1, ["mina", "jun", "ren"])


def test_a_full_site_only_puts_the_next_hand_off(room, clock, monkeypatch):
    win(room, 0)
    with monkeypatch.context() as patch:
        patch.setattr(crowding, "is_full", lambda: True)
        pass_time(clock, 10)
    assert (Match.objects.count(), len(next_hand(room, clock))) == (1, 3)


def test_it_survives_its_host_leaving_and_seats_a_latecomer_at_0(room, people, clock):
    win(room, 0)
    order(people[0], room, "leave")
    order(member("sora"), room, "join")
    assert (next_hand(room, clock), room.host) == (["jun", "ren", "sora"], people[1])
    assert series(room)["totals"] == {"mina": 100, "jun": 0, "ren": 0, "sora": 0}


@pytest.mark.parametrize(("seats", "settings"), [(2, {}), (4, {"teams": "on"})])
def test_the_autopilot_plays_for_a_leaver_whom_the_table_needs(db, clock, seats, settings):
    pass_time(clock, 20)
    players = [member(f"player{number}") for number in range(seats)]
    room = open_room(*players, target=200, **settings)
    start(room)
    order(players[1], room, "leave")
    win(room, 0, "red-9")
    assert len(next_hand(room, clock)) == seats
    gone = [seat for seat, state in enumerate(store.load(room.match_id).seat_states) if state.gone]
    assert (gone, dealing.live_match_id(players[1])) == ([1], None)


def test_the_autopilot_plays_for_someone_absent_or_busy_and_they_have_its_result(room, people, clock):
    _mina, jun, ren = people
    win(room, 0, "red-9")
    close_pages(jun)
    practice = tables.deal(ren, "easy", mode="practice")
    next_hand(room, clock)
    seat_states = store.load(room.match_id).seat_states
    assert [(each.autopilot, each.gone) for each in seat_states] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert dealing.live_match_id(ren) == practice.pk
    tables.rig(room.match, "red-2 red-3", "red-9", "red-1", direction=-1)
    tables.send(room.match, 0, "play", "red-2")
    tables.pass_time(clock, 20)
    assert (series(room)["totals"]["ren"], dealing.live_match_id(ren)) == (12, practice.pk)


def test_someone_who_sits_out_is_passed_over_until_they_ask(room, people, clock):
    order(people[2], room, "sit-out", out="on")
    for _hand in range(2):
        win(room, 0, "red-1")
        assert next_hand(room, clock) == ["mina", "jun"]
    order(people[2], room, "sit-out")
    win(room, 0, "red-1")
    assert next_hand(room, clock) == ["mina", "jun", "ren"]


def test_it_ends_after_a_hand_in_which_no_person_acted(room, clock):
    tables.rig(room.match, "red-1", "red-2", "red-3")
    for seat in range(3):
        tables.send(room.match, seat, "leave")
    tables.pass_time(clock, 10)
    assert series(room)["winners"] == ["mina"]


def test_a_break_between_hands_keeps_everyone_until_it_is_ended_or_a_day_has_passed(room, people, clock):
    win(room, 0, "red-9")
    assert order(people[2], room, "pause") is None
    for _wait in range(3):
        pass_time(clock, 301)
    assert (Match.objects.count(), len(names_in(room))) == (1, 3)
    order(people[1], room, "resume")
    next_hand(room, clock)
    win(room, 0, "red-9")
    order(people[2], room, "pause")
    clock.advance(24 * 60 * 60)
    pass_time(clock, 1)
    assert series(room)["winners"] == ["mina"]


@pytest.mark.parametrize("in_mid_hand", [True, False])
def test_the_host_may_end_it_early(room, people, clock, in_mid_hand):
    if not in_mid_hand:
        win(room, 2, "red-9")
    assert [order(each, room, "end-series") for each in (people[1], people[0], people[0])] == [
        "not_host",
        None,
        None,
    ]
    if in_mid_hand:
        win(room, 2, "red-9")
    pass_time(clock, 20)
    assert (series(room)["winners"], Match.objects.count()) == (["ren"], 1)


def test_it_ends_when_everyone_has_left(room, people, clock):
    win(room, 0, "red-9")
    for each in people:
        order(each, room, "leave")
    pass_time(clock, 10)
    room.refresh_from_db()
    assert (room.running, Match.objects.count()) == (None, 1)


def test_the_host_deals_the_next_hand_without_those_who_are_not_ready(room, people):
    win(room, 0, each_loses="red-2")
    assert order(people[1], room, "ready") is None
    assert order(people[0], room, "start", only_ready="on") is None
    assert [seat.name for seat in room.match.seats.all()] == ["mina", "jun"]
    assert series(room)["hands"] == 1


def test_it_ends_when_its_last_opponent_is_removed(people, clock):
    room = open_room(people[0], target=200)
    order(people[0], room, "bots")
    start(room)
    win(room, 0)
    assert order(people[0], room, f"members/{room.roster()[1].pk}/remove") is None
    pass_time(clock, 10)
    assert (series(room)["winners"], room.playing) == (["mina"], False)


def test_a_room_that_cannot_be_tidied_holds_up_no_other(room, clock, monkeypatch, caplog):
    other = open_room(member("ana"), member("bob"), target=200)
    start(other)
    for each in (room, other):
        win(each, 0)
    tend = SeriesProgramme.tend
    monkeypatch.setattr(
        SeriesProgramme, "tend", lambda it, **more: 1 / 0 if it.room == room else tend(it, **more)
    )
    pass_time(clock, 10)
    other.refresh_from_db()
    assert other.playing
    assert f"Room {room.pk} could not be tidied" in caplog.text
