"""The faults that are crowds, played by the evening's people on the embedded site."""

import asyncio
from pathlib import Path

from bench.evening.host import Evening, Plan
from deploy.stack import Embedded

BACK_SECONDS = 20
FULL = Plan(people=300, seconds=40, rush=True), Plan(tables=350, arrive=40, seconds=30, restart=True)
SHORT = Plan(people=24, seconds=16, rush=True), Plan(tables=6, arrive=2, seconds=14, restart=True)


def findings(folder: Path, rush: Plan, restart: Plan) -> dict[str, list[str]]:
    reports = []
    for name, plan in (("rush", rush), ("restart", restart)):
        with Embedded(folder / name) as site:
            reports.append(asyncio.run(Evening(site, plan).run()))
    rushed, restarted = reports
    back_after = restarted["all_back_after_s"]
    return {
        f"A rush of {rush.people} people cost nobody a turn": _any(rushed["turns_lost"], "turns lost"),
        "Each was seated or told to wait": _any(rushed["never_seated_nor_told_to_wait"], "people were not"),
        f"A restart with {restart.tables} tables cost nobody a turn": _any(
            restarted["turns_lost"], "turns lost"
        ),
        f"All were back within {BACK_SECONDS} s": _any(restarted["not_back"], "people never came back")
        or ([f"{back_after} s"] if back_after > BACK_SECONDS else []),
    }


def _any(count: int, what: str) -> list[str]:
    return [f"{count} {what}"] if count else []
