"""From a match's end to the tallies, the gold and the pages."""

import re
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command

from accounts import personal_data
from bench.harness import tables
from bench.harness.people import client_of, exported, guest
from economy import audit, tariffs
from economy.models import Advance, Kind, Tally, Transfer
from economy.rewards import missions, tallies
from gameplay.deeds import counting
from gameplay.matches import ending, markers
from gameplay.models import Match
from tests.economy.test_fragments import words
from tests.markup import unfolded
from tests.races import race

DAY = timedelta(days=1).total_seconds()


@pytest.fixture(autouse=True)
def _same_missions_every_day(monkeypatch):
    monkeypatch.setattr(missions, "_SLOTS", [[missions.MISSIONS[name]] for name in ("matches", "red", "win")])


def win(winner, loser="easy", mode="duel"):
    return tables.play_to_the_end(tables.rig(tables.deal(winner, loser, mode=mode), "red-1", "blue-1 blue-2"))


def paid(user):
    return list(Transfer.objects.filter(wallet=user.pk, kind=Kind.MISSION).values_list("reason", "amount"))


def earned(user):
    return {each.goal.id for each in tallies.of_user(user).earned}


def test_a_public_win_pays_its_mission_once_and_earns_its_achievements(pair):
    mina, jun = pair
    win(mina, jun)
    assert not paid(mina)
    for _sweep in range(2):
        counting.sweep()
    assert (paid(mina), paid(jun)) == ([("win", 18)], [])
    assert earned(mina) == {"first_match", "first_win", "no_draw"}
    assert earned(jun) == {"first_match"}
    assert client_of(mina).get("/api/missions/").json()["missions"] == [
        {"id": "matches", "goal": 3, "done": 1, "paid": False},
        {"id": "red", "goal": 8, "done": 1, "paid": False},
        {"id": "win", "goal": 1, "done": 1, "paid": True},
    ]
    assert "Win a quick match" in client_of(mina).get("/gold/").text
    assert list(audit.findings()) == []


def test_a_result_counts_its_missions_in_and_no_later_tariff_or_gold_changes_it(pair, monkeypatch):
    mina, jun = pair
    matches = [win(jun, mina) for _match in range(3)]
    counting.sweep()

    def results():
        pages = (unfolded(client_of(mina), match.get_absolute_url()) for match in matches)
        return [words(re.sub(r"^.*?<main|</main>.*</html>", "", page, flags=re.S)) for page in pages]

    before = results()
    for line in (
        "Your gold changed by 0.",
        "Your gold 0 Match entry −18",
        "Daily mission Play 3 quick matches +18 New balance 464",
    ):
        assert line in before[2]
    assert client_of(mina).get("/api/me/").json()["gold"] == 464
    monkeypatch.setitem(tariffs.TARIFFS, 2, tariffs.current()._replace(number=2, mission=30))
    win(mina, jun)
    counting.sweep()
    assert results() == before


def test_missions_add_up_over_a_day_and_begin_again_on_the_next(pair, clock):
    for _match in range(4):
        win(pair[0])
        counting.sweep()
    assert sorted(paid(pair[0])) == [("matches", 18), ("win", 18)]
    clock.advance(DAY)
    assert [each.done for each in tallies.of_user(pair[0]).missions] == [0, 0, 0]
    assert "first_win" in earned(pair[0])


def test_a_match_that_is_counted_late_counts_for_the_day_that_it_ended(pair, clock):
    win(pair[0])
    clock.advance(DAY)
    counting.sweep()
    assert paid(pair[0]) == [("win", 18)]
    assert [each.done for each in tallies.of_user(pair[0]).missions] == [0, 0, 0]


@pytest.mark.parametrize("mode", ["room", "practice"])
def test_a_private_match_earns_achievements_but_no_mission(pair, mode):
    tables.play_to_the_end(
        tables.rig(tables.deal(pair[0], *["easy"] * 3, mode=mode), "red-1", *["blue-1"] * 3)
    )
    counting.sweep()
    assert "first_win" in earned(pair[0])
    assert not paid(pair[0])
    assert [each.done for each in tallies.of_user(pair[0]).missions] == [0, 0, 0]


def test_a_void_match_and_a_practice_that_was_left_count_for_nothing(pair):
    ending.void(match_id=tables.deal(*pair, mode="duel").pk, reason="test")
    tables.send(tables.deal(pair[0], *["easy"] * 3, mode="practice"), 0, "leave")
    assert not Match.objects.filter(status="live").exists()
    counting.sweep()
    assert not Tally.objects.exists()


def test_a_guest_earns_achievements_and_is_shown_them(pair):
    sam = guest("Sam")
    match = win(sam, mode="room")
    assert "First win" in unfolded(client_of(sam), match.get_absolute_url())
    assert "3 / 32" in client_of(sam).get("/missions/").text


def test_the_result_shows_what_its_own_match_advanced_even_before_the_sweep(pair):
    mina, jun = pair
    first = win(mina, jun)
    page = unfolded(client_of(mina), first.get_absolute_url())
    assert all(words in page for words in ("Mission done", "First win", "1 / 3", "Unlocks Wolf"))

    second = win(mina, jun)
    page = unfolded(client_of(mina), second.get_absolute_url())
    assert "2 / 3" in page
    assert "Mission done" not in page
    assert "1 / 3" in unfolded(client_of(mina), first.get_absolute_url())
    assert "First win" not in unfolded(client_of(jun), first.get_absolute_url())


def test_a_failure_leaves_the_match_and_the_others_alone_and_is_tried_again(pair, clock, monkeypatch, caplog):
    match = win(pair[0])
    with monkeypatch.context() as patch:
        patch.setattr(tallies, "_pay", tables.fail)
        assert client_of(pair[0]).get(match.get_absolute_url()).status_code == 200
    assert "could not be counted" in caplog.text
    win(pair[1])
    counting.sweep()
    assert (earned(pair[0]), paid(pair[1])) == (set(), [("win", 18)])

    clock.advance(markers.RETRY_MS / 1000)
    counting.sweep()
    assert paid(pair[0]) == [("win", 18)]


def test_past_matches_go_a_few_at_a_time_behind_new_ones(pair, monkeypatch):
    monkeypatch.setattr(counting, "LATE_BATCH", 2)
    past = [win(pair[0]).pk for _match in range(3)]
    Match.objects.update(deeds_at=1, before_missions=True)
    win(pair[1])
    counting.sweep()
    assert list(Match.objects.filter(deeds_at=1).order_by("pk").values_list("pk", flat=True)) == past[1:]
    assert (paid(pair[0]), paid(pair[1])) == ([], [("win", 18)])


def test_pruning_reads_the_deeds_before_it_removes_the_steps(pair, clock):
    match = win(pair[0])
    tables.tick()
    clock.advance(2 * DAY)
    call_command("prune_matches", "--older-than=1", stdout=StringIO())
    assert not match.steps.exists()
    assert "no_draw" in earned(pair[0])


def test_progress_is_exported_and_goes_with_the_account_even_if_counted_later(pair):
    mina, jun = pair
    win(mina, jun)
    counting.sweep()
    data = exported(mina)
    assert (data["deeds"]["all"]["win"], data["looks"]["owned"]) == (1, ["avatar-wolf"])
    assert data["progress"][0]["missions"]["win"] == [1, 0]

    win(mina, jun)
    personal_data.delete_account(user=mina)
    counting.sweep()
    for model in (Tally, Advance):
        assert set(model.objects.values_list("user", flat=True)) == {jun.pk}


@pytest.mark.django_db(transaction=True)
def test_many_counting_at_once_count_each_match_once(pair):
    matches = [win(*pair) for _match in range(3)]
    assert race(*[partial(counting.count, match) for match in matches * 2]) == [True] * 6
    assert Tally.objects.get(user=pair[0], period="all").deeds["win"] == 3
    assert sorted(paid(pair[0])) == [("matches", 18), ("win", 18)]
    assert list(audit.findings()) == []


def test_a_match_that_cannot_be_counted_holds_up_none_that_ended_with_it(pair):
    broken, _sound = win(pair[0]), win(pair[1])
    Match.objects.filter(pk=broken.pk).update(snapshot="{}")
    counting.sweep()
    assert (paid(pair[0]), paid(pair[1])) == ([], [("win", 18)])
    assert list(Match.objects.filter(deeds_at__isnull=False)) == [broken]
