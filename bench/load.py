"""Real sockets at a fixed rate of moves: latency, clock lateness, memory and errors."""

import argparse
import asyncio
import gc
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.traffic import lateness, usage
from bench.traffic.arrivals import Arrivals, open_all, spare_tables
from bench.traffic.tables import SEATS, OurTable, Table, seed
from config.server import open_files
from deploy.stack import Embedded, Site, Stack

IDLE_TABLES = 50
WARM_UP_SECONDS = 4
CHURN_TABLES, CHURN_MOVES = 250, 4
MEGABYTE = 2**20

Report = dict[str, object]


def percentiles(values: Sequence[float]) -> dict[str, float]:
    ordered = sorted(values)
    shares = {"p50": 0.5, "p99": 0.99, "max": 1} if ordered else {}
    return {"count": len(ordered)} | {
        k: round(ordered[round(s * (len(ordered) - 1))], 1) for k, s in shares.items()
    }


def web_pids(site: Site) -> list[int]:
    return [each.pid for each in site.role("web")]


async def log_in_together(site: Site, names: list[str]) -> Report:
    start = time.monotonic()
    command = ["-m", "bench.traffic.logins", site.url, *names]
    process = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
    failed, _ = await process.communicate()
    return {"failed": int(failed), "seconds": round(time.monotonic() - start, 1)}


async def steady_load(site: Site, options: argparse.Namespace) -> Report:
    seeded = seed(site.env, options.tables, moves_left=None if options.from_the_deal else "random")
    tables: list[Table] = [OurTable(site.url, each) for each in seeded]
    arrivals = Arrivals(tables, spare_tables(site, moves=options.rate * (WARM_UP_SECONDS + options.seconds)))
    memory_before = usage.resident_bytes(web_pids(site))
    await open_all(tables)
    # Ten seconds' worth, so that their deadlines are spread evenly.
    idle = await asyncio.to_thread(seed, site.env, IDLE_TABLES, idle_gap=10 / IDLE_TABLES)
    late: list[float] = []
    watching = [asyncio.create_task(lateness.watch(site.url, each, late)) for each in idle]
    # The generator's own collections would show up as the site's latency.
    gc.disable()
    await arrivals.warm_up(rate=options.rate, seconds=WARM_UP_SECONDS)
    pids = [each.pid for each in site.processes.values()]
    start, own_cpu, site_cpu = time.monotonic(), time.process_time(), usage.cpu_seconds(pids)
    names = [each["names"][0] for each in seeded[: options.logins]]
    logins = asyncio.create_task(log_in_together(site, names)) if names else None
    await arrivals.run(rate=options.rate, seconds=options.seconds)
    took, moves = time.monotonic() - start, len(arrivals.latencies_ms)
    site_cpu, memory = usage.cpu_seconds(pids) - site_cpu, usage.resident_bytes(web_pids(site))
    for task in watching:
        task.cancel()
    return {
        "sockets": SEATS * len(tables),
        "moves_per_second": round(moves / took),
        "matches_finished": arrivals.finished,
        "move_latency_ms": percentiles(arrivals.latencies_ms),
        "move_answer_ms": percentiles(arrivals.answers_ms),
        "clock_lateness_ms": percentiles(late),
        "errors": dict(arrivals.errors),
        "bytes_per_player_per_move": round(arrivals.bytes_received / moves / SEATS),
        "web_memory_mb": round(memory / MEGABYTE),
        "kb_per_socket": round((memory - memory_before) / 1024 / SEATS / len(tables), 1),
        "site_cpu_ms_per_move": round(site_cpu * 1000 / moves, 2),
        "site_cores_busy": round(site_cpu / took, 2),
        "generator_cores_busy": round((time.process_time() - own_cpu) / took, 2),
    } | ({"logins": await logins} if logins else {})


async def churn(site: Site, matches: int) -> Report:
    async def finish(table: Table) -> None:
        while not table.over:
            await table.move()
        await table.close()

    memory = {}
    for done in range(CHURN_TABLES, matches + 1, CHURN_TABLES):
        tables = [OurTable(site.url, each) for each in seed(site.env, CHURN_TABLES, moves_left=CHURN_MOVES)]
        await open_all(tables)
        await asyncio.gather(*map(finish, tables))
        memory[done] = round(usage.resident_bytes(web_pids(site)) / MEGABYTE)
    return {"web_memory_mb_after_matches": memory}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run load", description=__doc__)
    parser.add_argument("--mode", choices=["embedded", "scaled"], default="embedded")
    parser.add_argument("--web", type=int, default=2, help="web processes in scaled mode")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=500, help="moves a second")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--logins", type=int, default=0, help="people who log in together as the moves start")
    parser.add_argument("--from-the-deal", action="store_true", help="so that hardly a match ends in the run")
    parser.add_argument(
        "--churn", type=int, metavar="N", help="instead, finish N matches and follow the memory"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    open_files.allow_many()
    with TemporaryDirectory(prefix="uno-bench-") as folder:
        site = (
            Stack(Path(folder), web=options.web, workers=1)
            if options.mode == "scaled"
            else Embedded(Path(folder))
        )
        with site:
            print("Dealing and connecting…", file=sys.stderr)
            report = asyncio.run(churn(site, options.churn) if options.churn else steady_load(site, options))
        report["tracebacks"] = sum(log.read_text().count("Traceback") for log in Path(folder).glob("*.log"))
    print(
        json.dumps(report)
        if options.json
        else "\n".join(f"{name:28}{value}" for name, value in report.items())
    )


if __name__ == "__main__":
    main()
