"""Questions about a match's stored steps."""

from collections.abc import Iterator, Sequence

from bench.drill.witness import DECISIONS, Json


def tells(step: Json, kind: str) -> bool:
    return any(event["kind"] == kind for event in step["events"])


def own_commands(steps: Sequence[Json], seat: int) -> Iterator[Json]:
    on_autopilot = False
    for step in steps:
        for event in step["events"]:
            if event["kind"] in ("autopilot", "back") and event["seat"] == seat:
                on_autopilot = event["kind"] == "autopilot"
        if step["seat"] == seat and not on_autopilot and (step["command"] or {}).get("do") in DECISIONS:
            yield step["command"]


def standing_times(steps: Sequence[Json]) -> dict[int, int]:
    """For each version at which the match is paused, where its clock stands."""
    times: dict[int, int] = {}
    for step in steps:
        version = step["version"]
        if version - 1 in times and not tells(step, "unpaused"):
            times[version] = times[version - 1]
        elif tells(step, "paused"):
            times[version] = step["at"]
    return times
