"""The CPU that a review takes, and moves' latency beside a stream of reviews."""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from bench.chores import AT_ONCE, beside
from bench.load import web_pids
from bench.traffic import usage
from config.server import open_files
from deploy.stack import Embedded, Site

ASKS = 8
FILL = "from bench.coach.stored_matches import print_stocked; print_stocked()"

# A match's number and the session of someone who played in it.
Asker = tuple[int, str]


def ask(site: Site, asker: Asker) -> int:
    match_id, session = asker
    request = Request(f"{site.url}/matches/{match_id}/review/", headers={"Cookie": f"sessionid={session}"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
            answer.read()
            return int(answer.status)
    except HTTPError as refusal:
        return refusal.code


def cpu_ms(site: Site, asker: Asker) -> float:
    """All of the site's, for one request of the review's page."""
    before = usage.cpu_seconds(web_pids(site))
    if (status := ask(site, asker)) != 200:
        sys.exit(f"A review was answered with {status}.")
    return 1000 * (usage.cpu_seconds(web_pids(site)) - before)


def stream(site: Site, askers: list[Asker], seconds: float) -> None:
    """They take turns, so that none meets the limit."""
    until, turns = time.monotonic() + seconds, cycle(askers)

    def keep_asking(_number: int) -> Counter[int]:
        statuses = Counter[int]()
        while time.monotonic() < until:
            statuses[ask(site, next(turns))] += 1
        return statuses

    with ThreadPoolExecutor(AT_ONCE) as pool:
        print(f"answers by status: {dict(sum(pool.map(keep_asking, range(AT_ONCE)), Counter()))}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run reviews", description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="of the stream, up to 90")
    parser.add_argument("--alone", action="store_true", help="time the moves with no stream beside them")
    options = parser.parse_args()
    open_files.allow_many()
    with TemporaryDirectory(prefix="uno-bench-") as folder:
        site = Embedded(Path(folder))
        site.manage("migrate")
        print("Playing the matches…", file=sys.stderr)
        stock: dict[str, list[Asker]] = json.loads(site.manage("shell", "-v0", "-c", FILL))
        with site:
            ask(site, next(iter(stock.values()))[0])  # the first page loads its templates
            for name, askers in stock.items():
                costs = [cpu_ms(site, asker) for asker, _ask in zip(cycle(askers), range(ASKS))]
                print(f"{name:44}CPU in ms: mean {sum(costs) / ASKS:3.0f}, most {max(costs):3.0f}")
            everyone = [asker for askers in stock.values() for asker in askers]
            # One or the other, since autopilots would play on at the tables that a first run left.
            if options.alone:
                asyncio.run(beside(site, "nothing", partial(time.sleep, options.seconds)))
            else:
                asyncio.run(beside(site, "reviews", partial(stream, site, everyone, options.seconds)))


if __name__ == "__main__":
    main()
