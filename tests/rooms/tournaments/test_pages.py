"""What each phone says during a tournament, and what stays afterwards."""

import csv

import pytest

from accounts.models import User
from bench.harness.people import client_of, guest
from rooms import personal_data
from rooms.lobby import leaving
from tests.rooms.scenes import membership_of, order, pass_time
from tests.rooms.tournaments.scenes import begin, finish, gather, live, next_round, places

pytestmark = pytest.mark.usefixtures("running_site")


def page(user, thing):
    return client_of(user).get(thing.get_absolute_url()).text


def test_each_player_is_told_what_they_need_who_still_plays_and_when_the_next_round_starts():
    room, _people = gather(8, "knockout")
    first, second = live(begin(room))
    winner, *_, loser = [seat.user for seat in first.seats.all()]
    assert "Round 1 · The best 2 go on" in page(winner, first)
    finish(first)
    assert "You are through" in page(winner, first) and "1 table is still playing" in page(winner, first)
    assert "You are out" in page(loser, first) and f'href="/matches/{second.pk}/"' in page(loser, first)
    finish(second)
    assert 'Next round in <b role="timer" data-seconds="15">' in page(winner, room)


def test_any_page_keeps_a_player_on_call_while_it_runs():
    room, (host, *_) = gather(3, "rounds")
    rider = f'data-rider="room={room.code}.nothing"'
    assert rider not in client_of(host).get("/rules/").text
    finish(match := live(begin(room))[0])
    assert rider in client_of(host).get(f"/matches/{match.pk}/replay/").text


def test_whoever_is_in_the_room_can_watch_any_table_but_sees_no_hand():
    room, (host, *_) = gather(4, "rounds", table_size=2)
    match, watcher = live(begin(room))[0], guest("Bo")
    assert client_of(watcher).get(match.get_absolute_url()).status_code == 403
    order(watcher, room, "watch")
    assert client_of(watcher).get(match.get_absolute_url()).context["view"].hands == (None, None)
    order(host, room, f"members/{membership_of(watcher).pk}/remove")
    assert client_of(watcher).get(match.get_absolute_url()).status_code == 403


def test_the_standings_their_replays_and_their_file_outlast_the_room(clock):
    room, people = gather(4, "knockout", table_size=2)
    User.objects.filter(pk=people[1].pk).update(display_name="=SUM(1)")
    matches = live(begin(room))
    next_round(room, clock)
    next_round(room, clock)
    tournament, placed = room.tournament, places(room)
    for each in people:
        leaving.leave(user=each)
    pass_time(clock, 1801)
    room.refresh_from_db()
    assert room.expired

    client = client_of(people[2])
    assert tournament.get_absolute_url() in client.get("/").text
    for match in matches:
        assert (replay := f"/matches/{match.pk}/replay/") in page(people[2], tournament)
        assert client.get(replay).status_code == 200
    file = client.get(f"{tournament.get_absolute_url()}standings.csv").content.decode("utf-8-sig")
    placed["'=SUM(1)"] = placed.pop("=SUM(1)")
    assert {row["player"]: int(row["place"]) for row in csv.DictReader(file.splitlines())} == placed
    assert client_of(guest("Stranger")).get(tournament.get_absolute_url()).status_code == 403
    assert [each["place"] for each in personal_data.export(people[2])["tournaments"]] == [placed["p2"]]
