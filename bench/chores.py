"""Moves' latency on a large site, while it is audited, backed up, or asked for its largest downloads."""

import argparse
import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from bench.load import MEGABYTE, percentiles, web_pids
from bench.traffic import usage
from bench.traffic.arrivals import Arrivals, open_all, spare_tables
from bench.traffic.tables import OurTable, Table, seed
from config.server import open_files
from deploy.stack import Embedded, Site

TABLES, RATE = 200, 100
AT_ONCE = 4
QUIET_SECONDS, LONGEST_SECONDS = 10, 90
FILL = """
from django.test import Client
from accounts.models import User
from bench import crowd
crowd.fill(players=%d, ledger_rows=%d)
(client := Client()).force_login(User.objects.get(pk=crowd.REGULAR))
print(client.session.session_key)
"""


def download(url: str, session: str) -> None:
    def fetch(_number: int) -> None:
        request = Request(url, headers={"Cookie": f"sessionid={session}", "Accept-Encoding": "gzip"})
        with build_opener(ProxyHandler({})).open(request, timeout=LONGEST_SECONDS) as answer:
            answer.read()

    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(fetch, range(AT_ONCE)))


def nightly(site: Site, *command: str) -> None:
    if trouble := site.call("config.tasks.trouble_with", *command):
        sys.exit(trouble)


async def beside(site: Site, name: str, chore: Callable[[], None]) -> None:
    tables: list[Table] = [OurTable(site.url, each) for each in seed(site.env, TABLES, moves_left="random")]
    arrivals = Arrivals(tables, spare_tables(site, moves=RATE * LONGEST_SECONDS))
    await open_all(tables)
    await arrivals.warm_up(rate=RATE, seconds=2)
    began, memory = time.monotonic(), [usage.resident_bytes(web_pids(site))]
    working = asyncio.create_task(asyncio.to_thread(chore))
    while not working.done() and time.monotonic() - began < LONGEST_SECONDS:
        await arrivals.run(rate=RATE, seconds=1)
        memory.append(usage.resident_bytes(web_pids(site)))
    await working
    took, grew = time.monotonic() - began, (max(memory) - memory[0]) / MEGABYTE
    moves, errors = percentiles(arrivals.latencies_ms), dict(arrivals.errors)
    print(f"{name:10}{took:4.0f} s {grew:+4.0f} MB  moves in ms: {moves}  errors: {errors}")
    await asyncio.gather(*(table.close() for table in tables))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run chores", description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="with ten ledger rows for each")
    players = parser.parse_args().players
    open_files.allow_many()
    with TemporaryDirectory(prefix="uno-bench-") as folder:
        site = Embedded(Path(folder))
        site.manage("migrate")
        print("Filling the ledger…", file=sys.stderr)
        session = site.manage("shell", "-v0", "-c", FILL % (players, 10 * players)).strip()
        chores: dict[str, Callable[[], None]] = {
            "nothing": partial(time.sleep, QUIET_SECONDS),
            "exports": partial(download, f"{site.url}/settings/download/", session),
            "CSVs": partial(download, f"{site.url}/gold/history.csv", session),
            "audit": partial(nightly, site, "audit_ledger"),
            "backup": partial(nightly, site, "backup", f"{folder}/backup"),
        }
        for name, chore in chores.items():
            # Each starts afresh, so that none uses memory that an earlier one took.
            with site:
                asyncio.run(beside(site, name, chore))


if __name__ == "__main__":
    main()
