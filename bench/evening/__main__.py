"""The whole site under a crowd: people who load pages, queue, play, read the result and queue again."""

import argparse
import asyncio
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.evening.host import RUSH_SECONDS, STEP_SECONDS, SURGE_SECONDS, Evening, Plan
from bench.evening.tournament import FEWEST_GUESTS, FORMATS, MOST_GUESTS, TournamentEvening, TournamentPlan
from bench.evening.tournaments import ManyTournaments
from bench.harness.commits import unpack
from config.server import open_files
from core.arguments import whole_number
from deploy.stack import Embedded, Stack, StackError
from deploy.stack.sites import ROOT, STOCK_SERVERS

# Another commit is played by its own people, who know its pages, and measured by these files of ours.
MEASURING = [
    *(f"bench/evening/{name}.py" for name in ("__main__", "host", "tournament", "tournaments")),
    "bench/harness/commits.py",
]
HOLD = """
import argparse, json, sys
from bench.evening.__main__ import evening
print(json.dumps(evening(argparse.Namespace(**json.loads(sys.argv[1])))))
"""


def evening(options: argparse.Namespace) -> dict[str, Any]:
    with TemporaryDirectory(prefix="uno-bench-") as name:
        folder = Path(name)
        site = (
            Stack(folder, web=options.web, workers=1, server=options.server)
            if options.mode == "scaled"
            else Embedded(folder)
        )
        with site:
            print(f"An evening at {site.url}…", file=sys.stderr)
            kind = ManyTournaments if options.at_once else TournamentEvening
            held = (
                kind(site, TournamentPlan(**_given(options, TournamentPlan._fields)))
                if options.tournament
                else Evening(site, Plan(**_given(options, Plan._fields)))
            )
            report = asyncio.run(held.run())
        return report | {
            "tracebacks": sum(log.read_text().count("Traceback") for log in folder.glob("*.log"))
        }


def evening_of(commit: str, options: argparse.Namespace) -> dict[str, Any]:
    with TemporaryDirectory(prefix="uno-bench-") as name:
        source = unpack(commit, Path(name))
        for path in MEASURING:
            shutil.copy(ROOT / path, source / path)
        run = subprocess.run(
            [sys.executable, "-c", HOLD, json.dumps(vars(options))], cwd=source, stdout=subprocess.PIPE
        )
    if run.returncode:
        raise StackError(f"The evening on {commit} failed.")
    return dict(json.loads(run.stdout))


def _given(options: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := vars(options)[name]) is not None}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bench/run evening", description=__doc__)
    people, seconds = whole_number(1, 20_000), whole_number(1, 3600)
    crowd = parser.add_mutually_exclusive_group()
    crowd.add_argument("--people", type=people, help="(1000; in a tournament, 64)")
    crowd.add_argument(
        "--tables", type=whole_number(1, 5000), default=0, help="instead: four each, dealt in already"
    )
    parser.add_argument(
        "--arrive", type=seconds, help="seconds over which they come (160; to a tournament, 30)"
    )
    parser.add_argument("--seconds", type=seconds, help="measured after that (60)")
    trial = parser.add_mutually_exclusive_group()
    trial.add_argument("--rush", action="store_true", help=f"all come in {RUSH_SECONDS} s, which is measured")
    trial.add_argument(
        "--ramp",
        action="store_true",
        help=f"measure each {STEP_SECONDS} s as they come, until it is too many",
    )
    trial.add_argument("--restart", action="store_true", help="restart the server once all have come")
    trial.add_argument("--surge", type=people, default=0, help=f"so many more rush in, for {SURGE_SECONDS} s")
    trial.add_argument(
        "--tournament",
        nargs="?",
        const=FORMATS[0],
        choices=FORMATS,
        help="instead: guests play one to its end",
    )
    parser.add_argument(
        "--at-once", type=whole_number(1, 10), help="so many tournaments of members, with chat and watchers"
    )
    parser.add_argument(
        "--quick", type=whole_number(0, 5000), help="who play quick matches beside those (200)"
    )
    parser.add_argument(
        "--think-ms", type=whole_number(0, 8000), help="the longest thought for a move (4000)"
    )
    commits = parser.add_mutually_exclusive_group()
    commits.add_argument("--beside", metavar="COMMIT", help="then hold the same evening on that commit")
    commits.add_argument("--only", metavar="COMMIT", help="hold it on that commit alone")
    parser.add_argument("--mode", choices=["embedded", "scaled"], default="embedded")
    parser.add_argument("--web", type=whole_number(1, 64), default=2, help="web processes in scaled mode (2)")
    parser.add_argument("--server", choices=["serve", *STOCK_SERVERS], default="serve", help="in scaled mode")
    parser.add_argument("--json", action="store_true")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.server != "serve" and (options.mode != "scaled" or options.beside or options.only):
        parser.error("--server needs --mode scaled, and runs only this checkout")
    if options.tables and (options.beside or options.only):
        parser.error("--tables needs clocks that wait, and runs only this checkout")
    if options.tournament and (options.tables or options.seconds):
        parser.error("--tournament deals its own tables, and lasts until it is won")
    if options.tournament and options.people and not FEWEST_GUESTS <= options.people <= MOST_GUESTS:
        parser.error(f"a tournament is for {FEWEST_GUESTS} to {MOST_GUESTS} people")
    if (options.at_once and not options.tournament) or (options.quick is not None and not options.at_once):
        parser.error("--quick needs --at-once, which needs --tournament")
    open_files.allow_many()
    report = evening_of(options.only, options) if options.only else evening(options)
    beside = {"beside": evening_of(options.beside, options)} if options.beside else {}
    if options.json:
        print(json.dumps(report | beside))
        return
    for title, figures in {
        options.only or "This checkout": report,
        options.beside: beside.get("beside"),
    }.items():
        if figures:
            print(f"\n{title}")
            for name, value in figures.items():
                for number, line in enumerate(value if isinstance(value, list) else [value]):
                    print(f"  {'' if number else name:32}{line}")


if __name__ == "__main__":
    try:
        main()
    except StackError as error:
        sys.exit(str(error))
