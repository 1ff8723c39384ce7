"""A person's record against each house bot."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay import bot_records
from gameplay.matches import dealing, wrap_up
from gameplay.models import BotRecord


@pytest.fixture
def mina(db, clock):
    tables.tick()
    tables.pass_time(clock, 6)
    return member("mina")


def deal(people, *bots, mode="room"):
    entrants = [*map(dealing.Entrant, people), *(dealing.Entrant(bot_name=f"Bot {name}") for name in bots)]
    return tables.without_waiting(dealing.deal(mode=mode, entrants=entrants))


def play(match, *hands):
    """The first red 1 goes out."""
    winner = hands.index("red-1")
    tables.rig(match, *hands, turn=winner)
    assert tables.send(match, winner, "play", "red-1") is None
    return match


def records():
    return set(BotRecord.objects.values_list("user__username", "character", "ahead", "behind"))


def test_finished_matches_count_once_and_an_upgrade_adds_up_the_same(mina):
    theo = member("theo")
    play(deal([mina, theo], "Juno", "Bolt"), "blue-2", "blue-9", "red-1", "blue-9")
    play(deal([mina], "Juno", "Juno 2", "Nova"), "red-1", "blue-2", "blue-3", "blue-4")
    play(deal([mina], "Mochi", mode="retry"), "red-1", "blue-2")
    tables.send(deal([mina], "Pixel", mode="practice"), 0, "leave")
    wrap_up.sweep()
    wrap_up.sweep()
    expected = {
        ("mina", "Juno", 2, 1),
        ("mina", "Bolt", 1, 0),
        ("mina", "Nova", 1, 0),
        ("theo", "Juno", 0, 1),
    }
    assert records() == expected
    BotRecord.objects.all().delete()
    play(deal([mina], "Tango"), "red-1", "blue-2")
    migration = import_module("gameplay.migrations.0015_records_of_past_matches")
    migration.add_up(apps, SimpleNamespace(connection=connection))
    assert records() == expected
    wrap_up.sweep()
    assert records() == expected | {("mina", "Tango", 1, 0)}


def test_the_page_shows_ones_own_record_from_one_query_and_a_result_leads_to_it(
    mina, django_assert_num_queries
):
    match = play(deal([mina], "Mochi"), "red-1", "blue-2")
    wrap_up.sweep()
    with django_assert_num_queries(1):
        assert len(bot_records.of_user(mina)) == 10
    assert client_of(mina).get("/bots/").text.count("You were ahead") == 1
    assert "You were ahead" not in client_of(member("theo")).get("/bots/").text
    players = client_of(mina).get(f"/matches/{match.pk}/hands/").text
    assert "/bots/#mochi" in players and "Hoards its wilds" in players
