"""What 1b8a745 stored, after the life that story.py tells, opens whole and is played on."""

import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts import abandoned_guests
from accounts.models import User
from bench.harness import tables
from bench.harness.visitor import PASSWORD
from config import settings as shipped
from economy import audit
from economy.models import Standing
from gameplay.deeds import counting
from gameplay.matches import store
from gameplay.models import Match, Seat
from rooms.lobby import leaving, options
from rooms.models import Room
from tests.released import HERE, unpack_database
from tests.released.conftest import restore, upgrade_in_place

RELEASE = "1b8a745"
RECORDS = {path.stem: path for path in sorted((HERE / RELEASE).glob("record-*.json"))}


def test_everyone_is_still_logged_in_and_finds_what_they_left(people, settings):
    data = {name: json.loads(client.get("/settings/download/").getvalue()) for name, client in people.items()}
    assert [each["account"]["name"] for each in data.values()] == list(people)
    assert (data["mina"]["friends"], data["ana"]["blocked"]) == (["준"], ["小伟"])
    assert [message["text"] for message in data["준"]["chat"]] == ["한 판 더?"]

    rooms = [
        people[name].get(f"/api/rooms/{data[name]['rooms'][0]['room']}/").json() for name in ("준", "Sam")
    ]
    assert [(room["rules"], room["for_gold"], bool(room["match"])) for room in rooms] == [
        (["stacking", "forced_play"], True, False),
        (["seven_zero", "teams"], False, True),
    ]
    assert [player["played"] for player in rooms[0]["players"]] == [1, 1]

    for name, owner in {"classic": "mina", "room": "준", "duel": "ana"}.items():
        then = json.loads(RECORDS[f"record-{name}"].read_text())
        now = people[owner].get(f"/matches/{then['match']}/record.json").json()
        assert {field: now[field] for field in then} | {"checksum": ""} == then | {"checksum": ""}
        for page in ("", "replay/"):
            assert people[owner].get(f"/matches/{then['match']}/{page}").status_code == 200

    seats = Seat.objects.filter(live=False)
    assert {(seat.rank == 1, seat.won) for seat in seats} == {(True, True), (False, False)}
    assert set(Match.objects.values_list("for_gold", "entry", "tariff")) == {(True, 18, 1), (False, 0, 1)}

    settings.PASSWORD_HASHERS = shipped.PASSWORD_HASHERS
    assert Client().login(username="mina", password=PASSWORD)
    assert people["mina"].get("/api/me/").json()["username"] == "mina"


@pytest.mark.parametrize(
    ("upgrade", "clocks_by_factor"),
    [(restore, {1: (10, 4), 2: (20, 8)}), (upgrade_in_place, {2: (20, 8), 3: (30, 12)})],
)
def test_its_rooms_keep_the_pace_of_their_clock_factor(transactional_db, tmp_path, upgrade, clocks_by_factor):
    path = unpack_database(RELEASE, tmp_path / "backup")
    with closing(sqlite3.connect(path)) as file, file:
        room_ids = [pk for (pk,) in file.execute("SELECT id FROM rooms_room ORDER BY id")]
        factors = list(zip(clocks_by_factor, room_ids, strict=True))
        file.executemany("UPDATE rooms_room SET clock_factor = ? WHERE id = ?", factors)

    upgrade(path)

    rooms = Room.objects.order_by("pk")
    assert [(room.turn_seconds, room.match_minutes) for room in rooms] == list(clocks_by_factor.values())
    assert [options.shorthand_of(room, "clock_factor") for room in rooms] == list(clocks_by_factor)


def test_its_live_matches_resume_and_end_with_sound_books_and_records(people, clock, tmp_path):
    live = {name: people[name].get("/api/me/").json()["match"] for name in ("mina", "Sam")}
    hands = [store.load(match_id).game.hands for match_id in live.values()]
    tables.tick()
    assert [store.load(match_id).game.hands for match_id in live.values()] == hands

    tables.pass_time(clock, 244, stride=4)

    assert set(Match.objects.values_list("status", flat=True)) == {"over"}
    assert list(audit.findings()) == []
    for name, match_id in live.items():
        (file := tmp_path / name).write_bytes(people[name].get(f"/matches/{match_id}/record.json").content)
        call_command("verify", file, stdout=StringIO())


def test_its_matches_earn_achievements_and_a_season_but_no_gold(people):
    def data():
        return json.loads(people["mina"].get("/settings/download/").getvalue())

    before = data()
    counting.sweep()
    after = data()

    assert before["achievements"] == []
    assert "first_match" in after["achievements"]
    assert after["deeds"]["all"]["match"] == len(after["progress"]) > 0
    assert after["deeds"]["all"]["card"] > 0
    assert after["gold"] == before["gold"]
    assert not Match.objects.filter(deeds_at__isnull=False).exists()
    standings = {each.pop("period"): each for each in after["rankings"]}
    assert standings[after["ratings"][0]["day"][:7]] == standings["all"]


def test_its_guests_are_pruned_only_once_their_sessions_are_gone(people, clock):
    guests = User.objects.filter(kind=User.Kind.GUEST)
    tables.pass_time(clock, 244, stride=4)
    for guest in guests:
        leaving.leave(user=guest)

    def names_a_day_later():
        abandoned_guests.sweep()
        clock.advance(abandoned_guests.GRACE.total_seconds())
        abandoned_guests.sweep()
        return [guest.name for guest in guests.all()]

    assert "Sam" in names_a_day_later()
    Session.objects.all().delete()
    assert names_a_day_later() == []


def test_its_matches_can_be_pruned_and_keep_their_results(people, clock):
    clock.advance(2 * 24 * 60 * 60)
    call_command("prune_matches", "--older-than=1", stdout=StringIO())
    address = f"/matches/{json.loads(RECORDS['record-classic'].read_text())['match']}/"
    assert [people["mina"].get(address + page).status_code for page in ("", "replay/")] == [200, 410]
    assert list(audit.findings()) == []


def test_its_ratings_and_gold_won_stay_and_its_matches_count_toward_placing(people, tmp_path):
    with closing(sqlite3.connect(unpack_database(RELEASE, tmp_path / "then"))) as file:
        then = file.execute(
            "SELECT user_id, rating, gold FROM economy_standing WHERE period = 'all'"
        ).fetchall()
    careers = Standing.objects.filter(period="all")
    assert set(careers.values_list("user", "rating", "gold")) == set(then)
    assert list(audit.findings()) == []
    left = 10 - careers.get(user__username="mina").matches
    assert f"{left} more quick matches until a league" in people["mina"].get("/rankings/").text


def test_its_seats_learn_their_mode(people):
    modes = set(Seat.objects.values_list("mode", "match__mode"))
    assert len(modes) > 1 and all(own == of_match for own, of_match in modes)
