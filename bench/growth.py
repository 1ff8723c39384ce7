"""CPU per move with ten times the tables, and with ten times the stored matches. The sites take turns."""

import argparse
import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.traffic import usage
from bench.traffic.arrivals import Arrivals, open_all, spare_tables
from bench.traffic.tables import OurTable, seed
from config.server import open_files
from deploy.stack import Embedded

RATE, TURN_SECONDS = 200, 5


def fill(site: Embedded, tables: int, stored: int, rounds: int) -> Arrivals:
    seed(site.env, stored, moves_left=0)
    playing = [OurTable(site.url, each) for each in seed(site.env, tables, moves_left="random")]
    return Arrivals(playing, spare_tables(site, moves=RATE * TURN_SECONDS * (rounds + 1)))


async def take_turns(sites: dict[str, tuple[Embedded, Arrivals]], rounds: int) -> dict[str, float]:
    for _site, arrivals in sites.values():
        await open_all(arrivals.tables)
        await arrivals.warm_up(rate=RATE, seconds=TURN_SECONDS)
    spent = dict.fromkeys(sites, 0.0)
    for _round in range(rounds):
        for name, (site, arrivals) in sites.items():
            pids = [site.processes["server"].pid]
            before = usage.cpu_seconds(pids)
            await arrivals.run(rate=RATE, seconds=TURN_SECONDS)
            spent[name] += usage.cpu_seconds(pids) - before
            if arrivals.errors:
                sys.exit(f"{name}: {dict(arrivals.errors)}")
    return {name: round(spent[name] * 1000 / len(each.latencies_ms), 2) for name, (_, each) in sites.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run growth", description=__doc__)
    parser.add_argument("--tables", type=int, default=100, help="live at the smallest site")
    parser.add_argument("--stored", type=int, default=400, help="finished matches at the smallest site")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    sizes = {
        "base": (options.tables, options.stored),
        "ten_times_the_tables": (10 * options.tables, options.stored),
        "ten_times_the_stored": (options.tables, 10 * options.stored),
    }
    open_files.allow_many()
    with TemporaryDirectory(prefix="uno-bench-") as folder, ExitStack() as running:
        started = {name: running.enter_context(Embedded(Path(folder, name))) for name in sizes}
        print("Dealing and connecting…", file=sys.stderr)
        with ThreadPoolExecutor() as threads:
            filled = threads.map(lambda name: fill(started[name], *sizes[name], options.rounds), sizes)
        sites = {name: (started[name], arrivals) for name, arrivals in zip(sizes, filled, strict=True)}
        cpu = asyncio.run(take_turns(sites, options.rounds))
    if options.json:
        print(json.dumps({"cpu_ms_per_move": cpu}))
        return
    for name, ms in cpu.items():
        print(f"{name:22} {ms:6.2f} ms a move  {ms / cpu['base']:5.2f} x base")


if __name__ == "__main__":
    main()
