"""A backup from before the first release, with matches of every kind, migrates, audits and plays on."""

from collections import Counter

import pytest
from django.core.management import call_command

from bench.harness import tables
from config.operating import backups
from economy import audit
from economy.ledger import books
from gameplay.matches import store
from gameplay.models import Match, Seat
from tests.released import unpack_database

pytestmark = pytest.mark.django_db(transaction=True)


def statuses():
    return Counter(Match.objects.values_list("status", flat=True))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Migrating is slow, so the tests after the first restore what it made."""
    return tmp_path_factory.mktemp("early") / "upgraded"


@pytest.fixture
def live(upgraded, tmp_path, clock):
    """Its live matches, with the clock at the last step of any."""
    if upgraded.exists():
        call_command("restore", upgraded)
    else:
        call_command("restore", unpack_database("f4e31b1", tmp_path / "backup"))
        backups.back_up(path=upgraded)
    assert statuses() == {"over": 2, "void": 1, "live": 3}
    matches = list(Match.objects.filter(status="live"))
    clock.wall_seconds = max(match.stepped_at for match in matches) / 1000
    return matches


def test_its_live_matches_resume_play_out_and_leave_replays_and_sound_books(live, clock, client):
    hands = [store.load(match.pk).game.hands for match in live]
    clock.advance(60)
    tables.tick()
    assert [store.load(match.pk).game.hands for match in live] == hands
    assert all(tables.moments(match, "resumed") for match in live)

    # Nobody comes back, so after the wait, time-outs, autopilots and bots do the rest.
    tables.pass_time(clock, 32 + 244, stride=4)

    assert statuses() == {"over": 5, "void": 1}
    assert list(audit.findings()) == []
    for match in Match.objects.filter(status="over").exclude(mode="room"):
        assert client.get(f"/matches/{match.pk}/").status_code == 200
        assert client.get(f"/matches/{match.pk}/record.json").status_code == 200


def test_its_seats_know_whether_their_match_was_public(live):
    seats = Seat.objects.select_related("match")
    assert {(seat.public, seat.match.is_public) for seat in seats} == {(True, True), (False, False)}


def test_restored_a_day_later_its_live_matches_are_void_and_their_entries_returned(live, clock):
    payers = [seat.user for match in live if match.for_gold for seat in match.seats.all() if seat.user]
    before = [books.balance(user) for user in payers]
    clock.advance(24 * 3600)
    tables.tick()

    assert statuses() == {"over": 2, "void": 4}
    assert [books.balance(user) for user in payers] == [gold + 18 for gold in before]
    assert list(audit.findings()) == []
