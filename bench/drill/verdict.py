"""Compares what the clients saw with what the site stored. Each check yields its findings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bench.drill import (
    group_checks,
    notifications,
    pause_checks,
    room_checks,
    series_checks,
    tournament_checks,
)
from bench.drill.evidence import Evidence
from bench.drill.faults import Outage
from bench.drill.steps import own_commands, tells
from bench.drill.witness import Json, Table, public

# The rules' figures, not read from the site, which could have them wrong.
WELCOME_GOLD, ENTRY, MISSION, CHEAPEST_LOOK = 500, 18, 18, 200
RESUME_SECONDS, COUNTDOWN_SECONDS = 5, 3
# The site cannot know of an outage at its very start, nor the drill time its end exactly.
EDGE_SECONDS = 1


def findings(evidence: Evidence) -> dict[str, list[str]]:
    return {
        "Every version that a client saw is stored": list(_lost_versions(evidence)),
        "No command was applied twice": list(_repeated_commands(evidence)),
        "Every match ended and was settled once": list(_unsettled(evidence)),
        "Every balance is what the results add up to": list(_wrong_balances(evidence)),
        "Every deed was counted once": [f"user {user} in {period}" for user, period in evidence.miscounted],
        "Every purchase that was confirmed is stored": sorted(
            evidence.witness.told_of_a_purchase - set(evidence.buyers.values())
        ),
        "The ledger's audit passes": evidence.audit,
        "Nobody was timed out by an outage": list(_unfair_time_outs(evidence)),
        "Every notification was announced once": list(notifications.not_announced_once(evidence.phones)),
        f"Play resumed within {RESUME_SECONDS} s": list(_slow_returns(evidence)),
        **series_checks.findings(evidence),
        **tournament_checks.findings(evidence),
        **room_checks.findings(evidence),
        **pause_checks.findings(evidence),
        **group_checks.findings(evidence),
    }


def time_outs(match: Json) -> list[Json]:
    return [step for step in match["steps"] if tells(step, "timed_out")]


def _lost_versions(evidence: Evidence) -> Iterator[str]:
    for match_id, table in evidence.witness.tables.items():
        steps = evidence.matches.get(match_id, {}).get("steps", [])
        stored = {step["version"]: public(step["events"]) for step in steps}
        for version, accounts in table.versions.items():
            if accounts != {stored.get(version)}:
                yield f"match {match_id}: version {version} is not stored as it was seen"


def _repeated_commands(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        for seat, by_decision in evidence.witness.tables.get(match_id, Table()).commands.items():
            unused = (command for _decision, command in sorted(by_decision.items()))
            for command in own_commands(match["steps"], seat):
                if not any(command.items() <= sent.items() for sent in unused):
                    yield f"match {match_id}: seat {seat} made a move more often than it chose to"
                    break


def _unsettled(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        stored = [
            {name: seat[name] for name in ("rank", "points", "score", "bonus")} for seat in match["seats"]
        ]
        pot = ENTRY * len(stored) if match["for_gold"] else 0
        moved = Counter[str]()
        for transfer in match["gold"]:
            moved[transfer["kind"]] += abs(transfer["amount"])
        table = evidence.witness.tables.get(match_id, Table())
        if table.voided_by_the_drill:
            if match["status"] != "void":
                yield f"match {match_id} was voided, but is {match['status']}"
        elif match["status"] != "over" or sum(tells(step, "ended") for step in match["steps"]) != 1:
            yield f"match {match_id} is {match['status']}, or did not end exactly once"
        elif (moved["entry"], moved["score"], moved["refund"]) != (pot, pot, 0):
            yield f"match {match_id} should take in and pay out {pot}, but moved {dict(moved)}"
        elif table.result != stored:
            yield f"match {match_id}: its players were not shown the stored result"


def _wrong_balances(evidence: Evidence) -> Iterator[str]:
    expected = dict.fromkeys(evidence.balances, WELCOME_GOLD)
    for match in evidence.matches.values():
        for seat in match["seats"]:
            if match["for_gold"] and seat["user_id"]:
                expected[seat["user_id"]] += seat["score"] + seat["bonus"] - ENTRY
    for user_id in evidence.missions_done:
        expected[user_id] += MISSION
    for user_id in evidence.buyers:
        expected[user_id] -= CHEAPEST_LOOK
    for user_id, balance in evidence.balances.items():
        if balance != expected[user_id]:
            yield f"user {user_id} has {balance} gold, not {expected[user_id]}"


def _unfair_time_outs(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        origins = evidence.witness.tables.get(match_id, Table()).origins
        people = sum(seat["user_id"] is not None for seat in match["seats"])
        # Only two or more people are waited for when their links go, and only once in a match.
        is_owed_a_wait = people > 1
        for stretch in _stretches(match["steps"]):
            is_owed_a_wait &= not tells(stretch[0], "resumed")
            origin = min((origins[s["version"]] for s in stretch if s["version"] in origins), default=None)
            outages = [
                each
                for each in evidence.outages
                if not each.of_the_proxy or (is_owed_a_wait and not _met_the_roll_call(each, stretch, origin))
            ]
            began = stretch[0]["at"]
            for step in stretch:
                if tells(step, "timed_out") and _met_outage(origin, began, step["at"], outages):
                    yield f"match {match_id}: a time-out at version {step['version']}"
                if tells(step, "decision"):
                    began = step["at"]


def _stretches(steps: Sequence[Json]) -> list[list[Json]]:
    """The runs of steps with no outage or pause between them, in which the clock had one origin."""
    stretches: list[list[Json]] = []
    for step in steps:
        if not stretches or tells(step, "resumed") or tells(step, "unpaused"):
            stretches.append([])
        stretches[-1].append(step)
    return stretches


def _met_the_roll_call(outage: Outage, stretch: Sequence[Json], origin: float | None) -> bool:
    """Whoever has no link as a pause ends is away, and is not waited for."""
    if origin is None or not tells(stretch[0], "unpaused"):
        return False
    countdown_began: float = origin + stretch[0]["at"] / 1000 - COUNTDOWN_SECONDS
    return outage.start < countdown_began + EDGE_SECONDS


def _met_outage(origin: float | None, began: int, deadline: int, outages: Sequence[Outage]) -> bool:
    """A decision that no client could place in time counts against the site."""
    return origin is None or any(
        origin + began / 1000 < end - EDGE_SECONDS and origin + deadline / 1000 > start + EDGE_SECONDS
        for start, end, _of_the_proxy in outages
    )


def _slow_returns(evidence: Evidence) -> Iterator[str]:
    for number, (fault, seconds) in enumerate(evidence.resumed_after, 1):
        if seconds > RESUME_SECONDS:
            yield f"fault {number} ({fault}): {seconds:.1f} s"
