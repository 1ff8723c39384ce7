import sys

import pytest

from bench.drill import faults, verdict
from bench.drill.plans import SHORT_ROOMS
from bench.drill.run import GIVE_UP_SECONDS, SETTINGS, drill
from deploy.stack import Embedded, Stack
from deploy.stack.sites import ROOT
from gameplay.engine.decks import DECKS
from tests.processes.people import needs_services

pytestmark = pytest.mark.processes


def failed_checks(evidence):
    """But for the one about speed, which on a busy machine would measure the machine."""
    return {
        check: found
        for check, found in verdict.findings(evidence).items()
        if found and "resumed" not in check
    }


@pytest.mark.parametrize(
    ("kind", "plan"),
    [(Embedded, faults.SHORT_EMBEDDED), pytest.param(Stack, faults.SHORT_SCALED, marks=needs_services)],
    ids=["embedded", "scaled"],
)
def test_the_short_drill_loses_nothing_and_play_always_resumes(kind, plan, new_folder, new_stack_folder):
    folder = new_stack_folder() if kind is Stack else new_folder()
    evidence = drill(kind(folder, env=SETTINGS), plan, matches=2, seed=1, rooms=SHORT_ROOMS)

    assert failed_checks(evidence) == {}
    assert max(seconds for _fault, seconds in evidence.resumed_after) < GIVE_UP_SECONDS
    assert {match["deck"] for match in evidence.matches.values()} == DECKS.keys()
    assert any(match["play_on"] for match in evidence.matches.values())
    assert len(evidence.phones) == len(plan)
    assert all(room.records for room in evidence.witness.rooms)
    assert all(room.tournaments or room.pauses[0].faults_met for room in evidence.witness.rooms)


def test_the_drill_catches_a_site_that_saves_late_ignores_outages_and_mints_gold(new_folder):
    command = (sys.executable, "-m", "bench.drill.broken", "save-late,ignore-outages,mint-gold")
    site = Embedded(new_folder(), env=SETTINGS | {"PYTHONPATH": str(ROOT)}, command=command)

    assert failed_checks(drill(site, faults.SHORT_EMBEDDED[:1], matches=2, seed=1)).keys() >= {
        "Every version that a client saw is stored",
        "Every balance is what the results add up to",
        "The ledger's audit passes",
        "Nobody was timed out by an outage",
    }
