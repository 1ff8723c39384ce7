from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, exported
from economy import audit
from gameplay import careers, pruning, tasks
from gameplay.matches import ending, store, wrap_up
from gameplay.matches.table_view import Lineup, table_view
from gameplay.models import Match, Step
from gameplay.replay import moments

DAY = 24 * 60 * 60
GONE = "The moves of this old match have been removed"


def prune(*arguments):
    call_command("prune_matches", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def finish(pair):
    match = tables.play_to_the_end(tables.deal(*pair, mode="duel"))
    tasks.wrap_up()
    return match


@pytest.fixture
def old(pair, clock):
    match = finish(pair)
    clock.advance(31 * DAY)
    return match


@pytest.fixture
def three_in_two_batches(pair, clock, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    matches = [finish(pair) for _ in range(3)]
    clock.advance(31 * DAY)
    return matches


def test_only_matches_that_ended_long_enough_ago_lose_their_steps(pair, old, clock):
    recent = finish(pair)
    live = tables.deal(*pair, mode="duel")
    clock.advance(29 * DAY)
    kept = [tables.stored(recent), tables.stored(live)]
    assert prune("--older-than", "30").startswith("Pruned 1 match(es)")
    assert [tables.stored(recent), tables.stored(live)] == kept
    assert not old.steps.exists()
    assert len(Match.objects.get(pk=old.pk).snapshot) < len(old.snapshot)


def test_a_live_match_and_one_not_yet_wrapped_up_are_left_however_old(pair, clock):
    tables.play_to_the_end(tables.deal(*pair, mode="duel"))
    tables.deal(*pair, mode="duel")
    clock.advance(1000 * DAY)
    assert prune("--older-than", "1").startswith("Pruned 0 match(es)")


def test_a_dry_run_says_what_the_real_one_frees_and_changes_nothing(old):
    before = tables.stored(old)
    said = prune("--older-than", "30", "--dry-run")
    assert tables.stored(old) == before
    assert f"{old.version + 1} steps" in said and " 0 KB" not in said
    assert prune("--older-than", "30") == said.replace("Would prune", "Pruned")
    assert prune("--older-than", "30").startswith("Pruned 0 match(es)")


def test_gold_ratings_and_careers_are_as_they_were(pair, old):
    def standing():
        own = [(exported(user), careers.in_all(careers.by_mode(user))) for user in pair]
        return own, careers.head_to_head(*pair)

    before = standing()
    prune("--older-than", "30")
    assert standing() == before
    assert list(audit.findings()) == []


def test_the_result_stays_and_says_why_it_has_no_links_to_the_moves(pair, old):
    def shown():
        result, deal = (client_of(pair[0]).get(old.get_absolute_url() + part) for part in ("", "deal/"))
        return result.text + deal.text, (result.context["rows"], deal.context["seed"])

    before, facts = shown()
    assert "/replay/" in before and "record.json" in before and GONE not in before
    prune("--older-than", "30")
    after, facts_left = shown()
    assert "/replay/" not in after and "record.json" not in after and GONE in after
    assert facts_left == facts


def test_a_table_left_open_still_gets_the_end_and_its_moves_change_nothing(old):
    top = store.load(old.pk).game.top
    prune("--older-than", "30")
    table = table_view(Lineup.of(old), store.load(old.pk), 0, 0)
    assert table.over and table.view.top == top
    assert tables.send(old, 0, "draw") is not None
    assert not old.steps.exists()


def test_the_replay_the_record_and_the_admin_say_that_the_moves_are_gone(pair, old):
    prune("--older-than", "30")
    client, address = client_of(pair[0]), old.get_absolute_url()
    page, record = client.get(f"{address}replay/"), client.get(f"{address}record.json")
    assert (page.status_code, record.status_code, record.json()["reason"]) == (410, 410, "pruned")
    step = client.get(f"{address}replay/?at=3", headers={"HX-Request": "true"})
    admin = client_of(User.objects.create_superuser("boss")).get(f"/admin/gameplay/match/{old.pk}/change/")
    assert all(GONE in each.text for each in (page, record, step, admin))


def test_a_match_that_is_pruned_while_its_replay_loads_is_refused_too(pair, old, monkeypatch):
    prune("--older-than", "30")
    monkeypatch.setattr(moments.access, "visible_match", lambda *_: old)
    assert client_of(pair[0]).get(f"{old.get_absolute_url()}replay/").status_code == 410


def test_a_void_match_with_a_broken_snapshot_is_pruned_and_still_says_void(pair, duel, clock):
    Match.objects.update(snapshot="{")
    ending.void(match_id=duel.pk, reason="test")
    wrap_up.sweep()
    clock.advance(31 * DAY)
    prune("--older-than", "30")
    assert not Step.objects.exists()
    assert "Void match" in client_of(pair[0]).get(duel.get_absolute_url()).text


def test_it_pauses_between_batches(three_in_two_batches, monkeypatch):
    left = []
    monkeypatch.setattr(
        pruning.time, "sleep", lambda _: left.append(Match.objects.filter(pruned_at=None).count())
    )
    assert prune("--older-than", "30").startswith("Pruned 3 match(es)")
    assert left == [1]


@pytest.mark.parametrize("error", [OperationalError, KeyboardInterrupt])
def test_a_run_that_is_stopped_says_how_far_it_came_and_can_go_on(three_in_two_batches, monkeypatch, error):
    monkeypatch.setattr(pruning.time, "sleep", lambda _: tables.fail(error=error))
    with pytest.raises(CommandError, match="Matches pruned: 2"):
        prune("--older-than", "30")
    assert prune("--older-than", "30").startswith("Pruned 1 match(es)")


@pytest.mark.parametrize(
    "days", [None, "", "0", "-1", "1.5", "30d", "²", "36501", "9" * 5000], ids=lambda days: str(days)[:6]
)
def test_a_bad_number_of_days_is_named_and_changes_nothing(old, days):
    before = tables.stored(old)
    with pytest.raises(CommandError, match="required" if days is None else "whole number from 1"):
        prune(*([] if days is None else [f"--older-than={days}"]))
    assert tables.stored(old) == before
