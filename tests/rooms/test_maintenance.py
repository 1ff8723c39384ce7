"""During maintenance live matches finish, and whatever deals waits for its end."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.club import site
from accounts.club.models import Club
from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, member
from economy.ledger import books
from gameplay.models import Match
from rooms.queue import tickets
from tests.accounts.steps import set_club
from tests.rooms.scenes import open_room, order, pass_time, start
from tests.rooms.tournaments import scenes as tournaments


@pytest.fixture(autouse=True)
def mina(db, clock):
    pass_time(clock, 20)
    return member("mina")


def deals_after(clock, seconds, *, maintenance):
    before = Match.objects.count()
    set_club(maintenance=maintenance)
    pass_time(clock, seconds)
    return Match.objects.count() - before


def test_the_command_reaches_a_process_that_has_its_own_copy(clock):
    for switch in ("on", "off"):
        stale = site.current()
        call_command("maintenance", switch, stdout=StringIO())
        site.keep(stale)
        clock.advance(site.STALE_SECONDS)
        assert site.in_maintenance() == Club.objects.get().maintenance == (switch == "on")


def test_whoever_asks_for_a_match_is_told_and_loses_nothing(client, mina):
    set_club(maintenance=True)
    assert "no new ones start" in client_of(mina).get("/").text.partition('id="maintenance"')[2][:120]
    for asker, mode in ((client, "practice"), *((client_of(mina), each) for each in ("practice", "duel"))):
        assert asker.post("/play/", {"mode": mode}).context["refusal"].reason == "maintenance"
    room = open_room(mina)
    order(mina, room, "bots")
    assert order(mina, room, "start") == order(mina, room, "rematch") == "maintenance"
    assert (Match.objects.count(), User.objects.count(), books.balance(mina)) == (0, 1, 500)


def test_the_queue_keeps_its_places(mina, clock):
    client = client_of(mina)
    client.post("/play/", {"mode": "duel"})
    assert deals_after(clock, 5, maintenance=True) == 0
    tickets.keep(user=mina)
    assert "You keep your place" in client.post(reverse("queue_hurry"), follow=True).text
    assert deals_after(clock, 5, maintenance=True) == 0
    tickets.keep(user=mina)
    assert deals_after(clock, 1, maintenance=False) == 1


def test_a_series_finishes_its_hand_and_waits(mina, clock):
    match = start(room := open_room(mina, member("jun"), target=1000))
    set_club(maintenance=True)
    tables.play_to_the_end(match)
    assert deals_after(clock, 11, maintenance=True) == 0
    assert "when the maintenance is over" in client_of(mina).get(room.get_absolute_url()).text
    assert deals_after(clock, 11, maintenance=False) == 1


def test_a_tournament_waits_for_its_set_start_and_between_rounds(clock):
    room, people = tournaments.gather(4, "rounds", table_size=2)
    assert order(people[0], room, "schedule", at=tournaments.in_hours(1)) is None
    assert deals_after(clock, 3601, maintenance=True) == 0
    assert deals_after(clock, 5, maintenance=False) == 2
    set_club(maintenance=True)
    assert tournaments.next_round(room, clock) == []
    assert deals_after(clock, 5, maintenance=False) == 2
