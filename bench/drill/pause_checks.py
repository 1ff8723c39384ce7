"""The verdict on pauses, in any room."""

from collections.abc import Iterator

from bench.drill.evidence import Evidence
from bench.drill.steps import standing_times, tells
from bench.drill.witness import Pause, Table

ALLOWED_IN_A_PAUSE = {"back", "unpaused"}


def findings(evidence: Evidence) -> dict[str, list[str]]:
    return {
        "No move was accepted in a pause": list(_moves(evidence)),
        "No clock ran in a pause": list(_running_clocks(evidence)),
        "No pause was lost": list(_lost(evidence)),
        "No paused match was voided": list(_voided(evidence)),
    }


def pauses(evidence: Evidence) -> list[Pause]:
    return [pause for room in evidence.witness.rooms for pause in room.pauses]


def _moves(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        standing = standing_times(match["steps"])
        for step in match["steps"]:
            kinds = {event["kind"] for event in step["events"]}
            if step["version"] - 1 in standing and kinds - ALLOWED_IN_A_PAUSE and step["command"]:
                yield f"match {match_id}: version {step['version']}"


def _running_clocks(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        standing = standing_times(match["steps"])
        for step in match["steps"]:
            if (time := standing.get(step["version"] - 1)) is None:
                continue
            by_the_site = not (step["command"] or tells(step, "unpaused"))
            if by_the_site or step["at"] != time:
                yield f"match {match_id}: it stood at {time} ms, but went on to version {step['version']}"
        for version, times in evidence.witness.tables.get(match_id, Table()).standing.items():
            if version in standing and times - {standing[version], None}:
                yield f"match {match_id}: it stood at {standing[version]} ms, but was shown at {times}"
    for pause in pauses(evidence):
        if pause.last and not _was_lost(pause) and pause.first.clock != pause.last.clock:
            yield f"match {pause.first.match}: its clock went from {pause.first.clock} to {pause.last.clock}"


def _lost(evidence: Evidence) -> Iterator[str]:
    for room in evidence.witness.rooms:
        for pause in filter(_was_lost, room.pauses):
            yield f"{room}: {pause.first}, and after {pause.faults_met} faults {pause.last}"
    for match_id, match in evidence.matches.items():
        standing = standing_times(match["steps"])
        for version, times in evidence.witness.tables.get(match_id, Table()).standing.items():
            if any((time is None) == (version in standing) for time in times):
                yield f"match {match_id}: its steps and its players differ on a pause at version {version}"


def _was_lost(pause: Pause) -> bool:
    last = pause.last or pause.first
    return not (pause.first.paused and last.paused and pause.first.match == last.match)


def _voided(evidence: Evidence) -> Iterator[str]:
    for match_id, match in evidence.matches.items():
        if match["status"] == "void" and match["steps"][-1]["version"] in standing_times(match["steps"]):
            yield f"match {match_id}"
