"""The ledger's pots against their matches."""

import pytest

from bench.harness import tables
from gameplay import audit
from gameplay.models import Match, Seat


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Match.objects.update(entry=90), "holds 36 gold, not 180."),
        (lambda: Seat.objects.update(live=False), "is open, but the match is not live."),
    ],
)
def test_a_live_pot_that_does_not_fit_its_match_is_named(pair, damage, finding):
    tables.deal(*pair, mode="duel")
    assert audit.findings() == []
    damage()
    assert audit.findings()[0].endswith(finding)
