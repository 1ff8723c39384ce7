from io import StringIO

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertInHTML

from bench.harness import tables
from bench.harness.people import client_of, member
from economy import audit
from economy.models import Standing
from gameplay import modes
from gameplay.engine import Clocks, Rules
from gameplay.matches import store
from gameplay.models import Match

TRIO = modes.Mode(
    name="three_in_a_rush",
    title="Trio",
    seats=3,
    rules=Rules(stacking=True),
    clocks=Clocks(decision=7000),
    public=True,
    paid=True,
    tile=modes.Tile("Three in a rush", "yellow", "red-3"),
)


@pytest.mark.django_db
def test_one_record_makes_a_quick_match_with_a_tile_a_queue_a_payout_and_a_ranking(monkeypatch, clock):
    monkeypatch.setitem(modes.MODES, TRIO.name, TRIO)
    pages = [client_of(member(name)) for name in ("mina", "jun", "ana")]
    assert "Three in a rush" in pages[0].get("/").text

    for page in pages:
        assert not Match.objects.exists()
        page.post("/play/", {"mode": TRIO.name})
    match = Match.objects.get()
    game = store.load(match.pk).game
    assert (len(game.hands), game.rules.names, game.deadline) == (3, ["stacking"], 7000)
    assertInHTML("<h1>Trio</h1>", pages[0].get(match.get_absolute_url()).text)

    tables.play_to_the_end(match)
    assert sum(match.seats.values_list("score", flat=True)) == 54
    assert (Standing.objects.filter(period="all").count(), list(audit.findings())) == (3, [])
    assert f'name="mode" value="{TRIO.name}"' in pages[0].get(match.get_absolute_url()).text
    call_command("makemigrations", check=True, dry_run=True, stdout=StringIO())
