"""Each of the drill's checks can fail. tests/processes/test_drill.py breaks a real site as well."""

import pytest

from bench.drill import verdict
from bench.drill.faults import DROP, Outage
from bench.drill.witness import public


def step(version, at, *kinds, command=None):
    events = [{"kind": kind, "seat": 0} for kind in kinds]
    return {"version": version, "at": at, "seat": 0, "command": command, "events": events}


@pytest.fixture
def evidence():
    """A duel whose clock began at 100 s, with a fair time-out at 111 s."""
    result = [
        {"rank": 1, "points": 0, "score": 36, "bonus": 0},
        {"rank": 2, "points": 9, "score": 0, "bonus": 0},
    ]
    steps = [
        step(0, 0, "decision"),
        step(1, 1000, "drew", "decision", command={"do": "draw"}),
        step(2, 11_000, "timed_out", "decision"),
        step(3, 12_000, "ended"),
    ]
    gold = [{"kind": "entry", "amount": -18}] * 2 + [{"kind": "score", "amount": 36}]
    seats = [each | {"user_id": user_id} for user_id, each in enumerate(result, 1)]
    made = verdict.Evidence(balances={1: 518, 2: 482}, outages=[Outage(80, 95)], resumed_after=[(DROP, 4.9)])
    made.matches[1] = {"status": "over", "for_gold": True, "seats": seats, "steps": steps, "gold": gold}
    table = made.witness.tables[1]
    table.versions.update({each["version"]: {public(each["events"])} for each in steps})
    table.origins[0], table.commands[0][1], table.result = 100, {"do": "draw"}, result
    return made


@pytest.mark.parametrize(
    ("spoil", "check"),
    [
        (lambda e: e.matches[1]["steps"].pop(1), "is stored"),
        (lambda e: e.witness.tables[1].versions[1].add("another history"), "is stored"),
        (lambda e: e.matches[1]["steps"].append(step(4, 0, "drew", command={"do": "draw"})), "twice"),
        (lambda e: e.matches[1].update(status="live"), "settled once"),
        (lambda e: e.matches[1]["gold"].append({"kind": "score", "amount": 36}), "settled once"),
        (lambda e: e.witness.tables[1].result.reverse(), "settled once"),
        (lambda e: e.balances.update({1: 519}), "balance"),
        (lambda e: e.audit.append("A wallet is wrong."), "audit"),
        (lambda e: e.outages.append(Outage(103, 109)), "timed out"),
        (lambda e: e.resumed_after.append((DROP, 5.1)), "resumed"),
    ],
)
def test_one_flaw_fails_its_own_check_and_no_other(evidence, spoil, check):
    assert not any(verdict.findings(evidence).values())
    spoil(evidence)

    (failed,) = [name for name, found in verdict.findings(evidence).items() if found]
    assert check in failed
