"""The whole site under a crowd: people who load pages, queue, play, read the result and queue again."""

import argparse
import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.evening.host import RUSH_SECONDS, SURGE_SECONDS, Evening, Plan
from bench.harness.commits import manage_command
from config.server import open_files
from core.arguments import whole_number
from deploy.stack import Embedded, Stack, StackError
from deploy.stack.sites import MANAGE, STOCK_SERVERS


def evening(options: argparse.Namespace, commit: str | None) -> dict[str, Any]:
    with TemporaryDirectory(prefix="uno-bench-") as name:
        folder = Path(name)
        command = manage_command(commit, folder) if commit else MANAGE
        site = (
            Stack(folder, web=options.web, workers=1, server=options.server, command=command)
            if options.mode == "scaled"
            else Embedded(folder, command=command)
        )
        with site:
            print(f"An evening at {site.url}, on {commit or 'this checkout'}…", file=sys.stderr)
            report = asyncio.run(Evening(site, Plan(*(vars(options)[name] for name in Plan._fields))).run())
        return report | {
            "tracebacks": sum(log.read_text().count("Traceback") for log in folder.glob("*.log"))
        }


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bench/run evening", description=__doc__)
    people, seconds = whole_number(1, 20_000), whole_number(1, 3600)
    crowd = parser.add_mutually_exclusive_group()
    crowd.add_argument("--people", type=people, default=1000, help="(1000)")
    crowd.add_argument(
        "--tables", type=whole_number(1, 5000), default=0, help="instead: four each, dealt in already"
    )
    parser.add_argument("--arrive", type=seconds, default=160, help="seconds over which they come (160)")
    parser.add_argument("--seconds", type=seconds, default=60, help="measured after that (60)")
    trial = parser.add_mutually_exclusive_group()
    trial.add_argument("--rush", action="store_true", help=f"all come in {RUSH_SECONDS} s, which is measured")
    trial.add_argument("--restart", action="store_true", help="restart the server once all have come")
    trial.add_argument("--surge", type=people, default=0, help=f"so many more rush in, for {SURGE_SECONDS} s")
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
    open_files.allow_many()
    report = evening(options, options.only)
    beside = {"beside": evening(options, options.beside)} if options.beside else {}
    if options.json:
        print(json.dumps(report | beside))
        return
    for title, figures in {
        options.only or "This checkout": report,
        options.beside: beside.get("beside"),
    }.items():
        if figures:
            print(f"\n{title}", *(f"  {name:32}{value}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except StackError as error:
        sys.exit(str(error))
