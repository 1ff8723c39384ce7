"""What 4df98a7 stored, after the long life that story.py tells, opens whole and is played on."""

import json
import sqlite3
from contextlib import closing
from io import StringIO

from django.core.management import call_command
from django.db.models import Sum

from bench.harness import tables
from economy import audit
from economy.models import Standing, Transfer
from gameplay.matches import store
from gameplay.models import Match
from rooms import tasks
from tests.released import HERE, offered_by, unpack_database

RELEASE = "4df98a7"
ROOMS = offered_by(RELEASE)["rooms"]


def room_of(people, host):
    return people[host].get(f"/api/rooms/{ROOMS[host]['code']}/").json()


def as_much_as(then, now):
    """`now` without the fields that later releases have added."""
    if isinstance(then, dict):
        return {name: as_much_as(value, now[name]) for name, value in then.items()}
    return [as_much_as(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


def test_everyone_is_still_logged_in_and_finds_what_they_left(people):
    data = {name: json.loads(client.get("/settings/download/").getvalue()) for name, client in people.items()}
    assert [each["account"]["name"] for each in data.values()] == list(people)

    rich = data["rich"]
    assert rich["account"]["email"] == "rich@example.org"
    assert "avatar-otter" in rich["looks"]["worn"]
    assert [report["note"] for report in rich["reports_made"]] == ["A note"]
    assert -90 in [line["amount"] for line in rich["gold"]["history"]]

    then = json.loads((HERE / RELEASE / "record-stake.json").read_text())
    now = people["rich"].get(f"/matches/{then['match']}/record.json").json()
    assert as_much_as(then, now) | {"checksum": ""} == then | {"checksum": ""}
    assert list(audit.findings()) == []


def test_its_series_and_tournaments_stand_as_they_stood(people):
    for host, then in ROOMS.items():
        assert as_much_as(then, room_of(people, host)) == then
        if tournament := then["tournament"]:
            assert people[host].get(f"/tournaments/{tournament['id']}/").status_code == 200


def test_its_live_matches_and_its_paused_series_and_tournament_play_on(people, clock, tmp_path):
    live = {name: people[name].get("/api/me/").json()["match"] for name in ("mina", "Sam")}
    hands = [store.load(match_id).game.hands for match_id in live.values()]
    tables.tick()
    assert [store.load(match_id).game.hands for match_id in live.values()] == hands
    for host in ("paused", "halfway"):
        assert people[host].post(f"/rooms/{ROOMS[host]['code']}/resume/").status_code == 204

    for _stride in range(80):
        tables.pass_time(clock, 4, stride=4)
        tasks.sweep()

    assert set(Match.objects.values_list("status", flat=True)) == {"over"}
    assert room_of(people, "paused")["series"]["hands"] == 2
    assert room_of(people, "halfway")["tournament"]["round"] == 2
    assert list(audit.findings()) == []
    for name, match_id in live.items():
        (file := tmp_path / name).write_bytes(people[name].get(f"/matches/{match_id}/record.json").content)
        call_command("verify", file, stdout=StringIO())


def test_its_gold_won_becomes_the_real_gold_and_its_ratings_stay(people, tmp_path):
    with closing(sqlite3.connect(unpack_database(RELEASE, tmp_path / "then"))) as file:
        then = file.execute("SELECT rating, gold FROM economy_standing ORDER BY id").fetchall()
    now = list(Standing.objects.order_by("pk").values_list("rating", "gold"))
    assert [rating for rating, _gold in now] == [rating for rating, _gold in then]
    assert now != then

    real = Transfer.objects.filter(wallet__user__username="rich", pot__public=True).aggregate(
        gold=Sum("amount")
    )
    assert list(Standing.objects.filter(user__username="rich").values("gold")) == [real] * 3
