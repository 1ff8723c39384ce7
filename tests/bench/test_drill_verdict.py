"""Each of the drill's checks can fail. tests/processes/test_drill.py breaks a real site as well."""

import json

import pytest

from bench.drill import verdict
from bench.drill.evidence import Evidence
from bench.drill.faults import DROP, Outage
from bench.drill.witness import Look, Pause, RoomLog, public
from economy.tariffs import TARIFFS, Price
from gameplay import engine, records
from gameplay.engine import shuffle


def step(version, at, *kinds, command=None):
    events = [{"kind": kind, "seat": 0} for kind in kinds]
    return {"version": version, "at": at, "seat": 0, "command": command, "events": events}


def failed_checks(evidence):
    return [name for name, found in verdict.findings(evidence).items() if found]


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
    seats = [each | {"user_id": user_id, "name": f"p{user_id}"} for user_id, each in enumerate(result, 1)]
    made = Evidence(balances={1: 518, 2: 482}, outages=[Outage(80, 95)], resumed_after=[(DROP, 4.9)])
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
        (lambda e: e.missions_done.append(1), "balance"),
        (lambda e: e.buyers.update({1: "p1"}), "balance"),
        (lambda e: e.miscounted.append([1, "all"]), "counted once"),
        (lambda e: e.witness.told_of_a_purchase.add("p1"), "purchase"),
        (lambda e: e.audit.append("A wallet is wrong."), "audit"),
        (lambda e: e.outages.append(Outage(103, 109)), "timed out"),
        (lambda e: e.resumed_after.append((DROP, 5.1)), "resumed"),
    ],
)
def test_one_flaw_fails_its_own_check_and_no_other(evidence, spoil, check):
    assert not failed_checks(evidence)
    spoil(evidence)

    (failed,) = failed_checks(evidence)
    assert check in failed


@pytest.mark.parametrize(
    ("outage", "is_fair"),
    [
        (Outage(103, 190), True),
        (Outage(203, 209), False),
        (Outage(203, 214, of_the_proxy=True), False),
        (Outage(197.5, 209, of_the_proxy=True), True),
    ],
    ids=["in the pause", "after it", "the proxy, after it", "the proxy, in the roll call"],
)
def test_a_time_out_after_a_pause_is_placed_by_the_clock_that_resumed(evidence, outage, is_fair):
    steps = evidence.matches[1]["steps"]
    steps[2:] = [
        step(2, 1000, "paused"),
        step(3, 1000, "unpaused"),
        step(4, 11_000, "timed_out", "decision"),
        step(5, 12_000, "ended"),
    ]
    evidence.witness.tables[1].versions.clear()
    evidence.witness.tables[1].origins[3] = 200
    evidence.outages.append(outage)

    assert failed_checks(evidence) == ([] if is_fair else ["Nobody was timed out by an outage"])


NAMES = ("mina", "bo")


def add_hand(evidence, match_id, seed):
    """A real deal that is paused at 2 s, is resumed, and then ends by hand points."""
    rules, clocks, seed = engine.Rules(), engine.Clocks(), bytes([seed]) * 32
    game, dealt = engine.deal(seed=seed, seats=2, rules=rules, clocks=clocks)
    game, ended = engine.abandon(game, 3000)
    steps = [
        step(0, 0) | {"seat": None, "events": dealt},
        step(1, 2000, "paused"),
        step(2, 2000, "unpaused"),
        step(3, 3000) | {"seat": None, "events": [{"kind": "lapsed"}, *ended]},
    ]
    placings = [(each.rank, each.points, 0) for each in engine.placings(game)]
    written = records.build(
        match_id=match_id,
        mode="room",
        price=Price(0, TARIFFS[1]),
        game=game,
        seed_hash=shuffle.seed_hash(seed),
        seats=[(name, False) for name in NAMES],
        steps=steps,
        result=placings,
    )
    result = [each | {"bonus": 0} for each in written["result"]]
    evidence.matches[match_id] = {
        "status": "over",
        "for_gold": False,
        "dealt_at": match_id * 100,
        "ended_at": match_id * 100 + 90,
        "seats": [each | {"user_id": 7, "name": name} for name, each in zip(NAMES, result, strict=True)],
        "steps": [*steps, step(4, 3000, "drew", command={"do": "draw"})],
        "gold": [],
    }
    evidence.series[0].append(match_id)
    table = evidence.witness.tables[match_id]
    table.result = result
    table.standing.update({0: {None}, 1: {2000}, 2: {None}})
    room(evidence).records[match_id] = json.dumps(written).encode()


def room(evidence):
    return evidence.witness.rooms[0]


def show(evidence, hands, mina, winners=()):
    series = {"hands": hands, "totals": {"mina": mina, "bo": 0}, "winners": list(winners)}
    room(evidence).saw_a_series(series)


def last_shown(evidence):
    return room(evidence).series[-1][-1]


@pytest.fixture
def series():
    """Mina wins in two hands. There is a pause in each, and one between them."""
    made = Evidence(series=[[]])
    made.witness.rooms.append(RoomLog(people=list(NAMES)))
    show(made, 0, 0)
    add_hand(made, 1, seed=0)
    show(made, 1, 104)
    add_hand(made, 2, seed=2)
    show(made, 2, 276, winners=["mina"])
    in_a_hand, between_hands = Look(1, True, (2000, 10_000)), Look(None, True)
    room(made).pauses += [Pause(in_a_hand, in_a_hand), Pause(between_hands, between_hands)]
    return made


def play_on(evidence):
    add_hand(evidence, 3, seed=0)
    last_shown(evidence).update(hands=3, totals={"mina": 380, "bo": 0})


def end_early(evidence):
    del evidence.matches[evidence.series[0].pop()]
    last_shown(evidence).update(hands=1, totals={"mina": 104, "bo": 0})


def start_twice(evidence):
    add_hand(evidence, 3, seed=0)
    evidence.series.append([evidence.series[0].pop()])


def deal_a_stray(evidence):
    add_hand(evidence, 3, seed=0)
    evidence.series[0].pop()


def in_the_pause(made):
    def spoil(evidence):
        steps = evidence.matches[1]["steps"]
        steps[2:] = [made, *(each | {"version": each["version"] + 1} for each in steps[2:])]
        evidence.witness.tables[1].standing.pop(2)

    return spoil


def look_again(number, look):
    return lambda evidence: setattr(room(evidence).pauses[number], "last", look)


def change_the_record(evidence):
    written = json.loads(room(evidence).records[1])
    written["steps"][0]["events"][0]["hands"].reverse()
    room(evidence).records[1] = json.dumps(written).encode()


@pytest.mark.parametrize(
    ("spoil", "check"),
    [
        (lambda e: e.matches[2].update(dealt_at=189), "dealt once"),
        (start_twice, "dealt once"),
        (deal_a_stray, "dealt once"),
        (lambda e: setattr(room(e), "longest_wait", 61), "stalled"),
        (lambda e: room(e).series[0][1]["totals"].update(bo=1), "Every total"),
        (lambda e: last_shown(e).update(room(e).series[0][1], winners=["mina"]), "Every total"),
        (lambda e: last_shown(e).update(winners=["bo"]), "winners"),
        (lambda e: last_shown(e).update(winners=["mina", "bo"]), "winners"),
        (lambda e: last_shown(e).update(winners=[]), "winners"),
        (play_on, "winners"),
        (end_early, "winners"),
        (change_the_record, "verify"),
        (lambda e: room(e).records.pop(1), "verify"),
        (lambda e: room(e).records.update({1: room(e).records[2]}), "verify"),
        (in_the_pause(step(2, 2000, "drew", command={"do": "draw"})), "No move"),
        (in_the_pause(step(2, 2000, "autopilot")), "No clock"),
        (lambda e: e.matches[1]["steps"][2].update(at=2001), "No clock"),
        (lambda e: e.witness.tables[1].standing[1].add(2001), "No clock"),
        (look_again(0, Look(1, True, (2000, 12_000))), "No clock"),
        (look_again(0, Look(1, False, (2500, 10_000))), "was lost"),
        (look_again(1, Look(None, False)), "was lost"),
        (look_again(1, Look(2, True, (0, 10_000))), "was lost"),
        (lambda e: e.witness.tables[1].standing[1].add(None), "was lost"),
    ],
)
def test_one_flaw_in_a_series_fails_its_own_check_and_no_other(series, spoil, check):
    assert not failed_checks(series)
    spoil(series)

    (failed,) = failed_checks(series)
    assert check in failed


@pytest.mark.parametrize(("steps", "is_paused"), [(2, True), (3, False)])
def test_a_void_match_is_told_apart_if_it_was_paused(series, steps, is_paused):
    series.matches[2]["status"] = "void"
    del series.matches[2]["steps"][steps:]

    assert ("No paused match was voided" in failed_checks(series)) == is_paused


@pytest.mark.parametrize(
    "reason",
    [lambda e: setattr(room(e), "was_stopped", True), lambda e: e.matches[1]["steps"].pop()],
    ids=["the host ended it", "nobody acted"],
)
def test_a_series_may_end_early_for_a_reason(series, reason):
    end_early(series)
    reason(series)

    assert not failed_checks(series)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rows[0].update(gained=36),
        lambda rows: rows[0].update(titles=0),
        lambda rows: rows[1].update(played=1),
        lambda rows: rows.pop(),
    ],
)
def test_a_flaw_in_a_groups_table_fails_its_own_check(series, spoil):
    room(series).group_table = [
        {"name": "mina", "gained": 24, "played": 2, "wins": 2, "titles": 1},
        {"name": "bo", "gained": 0, "played": 2, "wins": 0, "titles": 0},
    ]
    assert not failed_checks(series)
    spoil(room(series).group_table)

    (failed,) = failed_checks(series)
    assert "group's table" in failed
