"""How two workers of a scaled site share the due matches, and what one takes up when the other stops."""

import argparse
import json
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from bench.traffic import usage
from core.arguments import whole_number
from deploy.stack import Stack

WORKERS = ("worker1", "worker2")
# Time for the countdown, and for the first seconds in which a site looks at every match.
SETTLE_SECONDS = 6

# This runs inside the site.
DEAL = """
from django.db import transaction
from bench.harness.tables import deal
with transaction.atomic():
    for _ in range(%d):
        deal(*["easy"] * 10)
"""


def taken_up(site: Stack, worker: str) -> tuple[float, float, float]:
    """So far: the due matches that it has moved on, their lateness in all, and its CPU."""
    with build_opener(ProxyHandler({})).open(site.metrics_urls[worker], timeout=5) as answer:
        found = dict(re.findall(r"^uno_clock_lateness_seconds_(\w+) (\S+)", answer.read().decode(), re.M))
    return float(found["count"]), float(found["sum"]), usage.cpu_seconds([site.processes[worker].pid])


def measure(site: Stack, workers: tuple[str, ...], seconds: int) -> dict[str, object]:
    before = [taken_up(site, each) for each in workers]
    time.sleep(seconds)
    after = [taken_up(site, each) for each in workers]
    counts, lateness, cpu = ([b[n] - a[n] for a, b in zip(before, after, strict=True)] for n in range(3))
    total = max(1, sum(counts))
    return {
        "due_matches_a_second": round(sum(counts) / seconds),
        "shares_percent": [round(100 * each / total) for each in counts],
        "mean_lateness_ms": round(1000 * sum(lateness) / total),
        "cpu_ms_each": round(1000 * sum(cpu) / total, 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run workers", description=__doc__)
    parser.add_argument("--tables", type=whole_number(1, 5000), default=300, help="of bots alone (300)")
    parser.add_argument("--seconds", type=whole_number(1, 60), default=10, help="for each trial (10)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="uno-bench-") as folder, Stack(Path(folder), web=1, workers=2) as site:
        site.python(DEAL % options.tables)
        time.sleep(SETTLE_SECONDS)
        other = site.processes[WORKERS[1]]
        report = {"both": measure(site, WORKERS, options.seconds)}
        other.freeze()
        report["one frozen"] = measure(site, WORKERS[:1], options.seconds)
        other.kill()
        report["one dead"] = measure(site, WORKERS[:1], options.seconds)
    print(json.dumps(report) if options.json else "\n".join(f"{k:12}{v}" for k, v in report.items()))


if __name__ == "__main__":
    main()
