"""Times the pages that read the most in a large site, and in one a tenth of its size."""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from bench.harness import scratch_database

BUDGET_MS = 50
ROWS_A_PLAYER = 10
WARM_UPS = 2


def pages() -> dict[str, str]:
    from bench import crowd
    from economy import days

    long_ago = days.today() - crowd.SPAN * 0.9
    return {
        "history, first page": "/gold/",
        "history, last page": "/gold/?after=0",
        "history, one rare kind": "/gold/?kind=welcome",
        "history, an old month": f"/gold/?since={long_ago}&until={long_ago + timedelta(days=30)}",
        **{
            f"ranking by {by}, {period}, {among}": f"/rankings/?by={by}&period={period}&among={among}"
            for among in ("everyone", "friends")
            for period in ("all", "week")
            for by in ("rating", "gold", "wins")
        },
        "season": "/rankings/",
        "home": "/",
        "shop": "/shop/",
        "profile of the regular": f"/players/{crowd.name(crowd.REGULAR)}/",
        "profile of another": f"/players/{crowd.name(crowd.REGULAR + 1)}/",
    }


def measure(*, players: int, repeats: int) -> dict[str, dict[str, float]]:
    from django.db import connection
    from django.test import Client

    from accounts.models import User
    from bench import crowd

    print(f"Making {players:,} players and {players * ROWS_A_PLAYER:,} ledger rows…", file=sys.stderr)
    crowd.fill(players=players, ledger_rows=players * ROWS_A_PLAYER)
    regular, other = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
    regular.force_login(User.objects.get(pk=crowd.REGULAR))
    other.force_login(User.objects.get(pk=crowd.REGULAR + 1))
    paths = pages()
    times: dict[str, list[float]] = {page: [] for page in paths}
    own_cpu: dict[str, list[float]] = {page: [] for page in paths}
    # Round by round, so that a busy moment does not fall on one page alone.
    for _ in range(WARM_UPS + repeats):
        for page, path in paths.items():
            start, cpu_start = time.perf_counter(), time.process_time()
            response = (other if page == "profile of the regular" else regular).get(path)
            # The test client would keep the connection, and with it a warm cache that a server lacks.
            connection.close()
            times[page].append(1000 * (time.perf_counter() - start))
            own_cpu[page].append(1000 * (time.process_time() - cpu_start))
            if response.status_code != 200:
                sys.exit(f"{path} answered {response.status_code}")
    return {
        page: {
            "median": round(statistics.median(ms[WARM_UPS:]), 1),
            "worst": round(max(ms[WARM_UPS:]), 1),
            "cpu": round(statistics.median(own_cpu[page][WARM_UPS:]), 1),
        }
        for page, ms in times.items()
    }


def run(options: argparse.Namespace, folder: Path) -> dict[str, Any]:
    from django.db import connection

    scratch_database.set_up_django(options.database_url, folder)
    sizes = {}
    for size, players in (("tenth", options.players // 10), ("full", options.players)):
        with scratch_database.migrated():
            sizes[size] = measure(players=players, repeats=options.repeats)
    return {"database": connection.vendor, "players": options.players, "load": os.getloadavg()[0], **sizes}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run queries", description=__doc__)
    scratch_database.add_option(parser)
    parser.add_argument("--players", type=int, default=100_000, help="with ten ledger rows for each")
    parser.add_argument("--repeats", type=int, default=11)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.players < 5000 or options.repeats < 1:
        parser.error("it takes at least 5000 players and one repeat")
    with tempfile.TemporaryDirectory(prefix="uno-bench-") as folder:
        report = run(options, Path(folder))
    tenth, full = report["tenth"], report["full"]
    if options.json:
        print(json.dumps(report))
    else:
        print(f"{report['database']}, in ms; load average {report['load']:.1f} on {os.cpu_count()} cores")
        print(f"{'':36}{'tenth':>8}{'full':>8}{'growth':>8}{'worst':>8}{'own CPU':>8}")
        for page, ms in full.items():
            small = tenth[page]["median"]
            figures = (small, ms["median"], ms["median"] / small, ms["worst"], ms["cpu"])
            print(f"{page:36}" + "".join(f"{figure:8.1f}" for figure in figures))
    if slow := [page for page, ms in full.items() if ms["median"] >= BUDGET_MS]:
        sys.exit(f"Over {BUDGET_MS} ms: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
