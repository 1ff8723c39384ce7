"""The CPU that the embedded site spends on each page of an evening, and on admitting a socket."""

import argparse
import asyncio
import json
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.evening.document import attributes
from bench.evening.web import Web
from bench.harness.commits import manage_command
from bench.traffic import usage
from bench.traffic.tables import OurTable, seed
from deploy.stack import Embedded, Site, StackError
from deploy.stack.sites import MANAGE

REPEATS = 50
THIS = "this checkout"

Visit = Callable[[], Awaitable[None]]


async def visits_to(site: Site, source: Path) -> dict[str, Visit]:
    """A page is asked for as that commit's own scripts would: as a screen, if its documents take screens."""
    (finished,), (live,) = seed(site.env, 1, source, moves_left=0), seed(site.env, 1, source)
    played, waiting = Web(site.port, finished["sessions"][0]), Web(site.port, site.enrol(["waiting"])[0])
    seated = Web(site.port, live["sessions"][0])

    async def page(web: Web, path: str, form: str = "", *, whole: bool = False) -> Visit:
        keys = [] if whole else attributes((await web.ask("GET", "/")).text, "data-document")
        headers = {"X-Document": keys[0], "X-Over-Table": "1"} if keys else {}

        async def visit() -> None:
            answer = await web.ask("POST" if form else "GET", path, form, headers=headers)
            if answer.status >= 400:
                raise StackError(f"{path} gave status {answer.status}.")

        return visit

    async def admissions() -> None:
        table = OurTable(site.url, live)
        await table.open()
        await table.close()

    return {
        "play": await page(waiting, "/play/", "mode=classic", whole=True),
        "play, as a screen": await page(waiting, "/play/", "mode=classic"),
        "queue": await page(waiting, "/play/"),
        "home, loaded whole": await page(played, "/", whole=True),
        "home": await page(played, "/"),
        "table": await page(seated, f"/matches/{live['match']}/"),
        "result": await page(played, f"/matches/{finished['match']}/"),
        "gold": await page(played, "/gold/"),
        "rankings": await page(played, "/rankings/"),
        "a table's 4 sockets": admissions,
    }


async def measure(sites: dict[str, Site], rounds: int) -> dict[str, dict[str, list[float]]]:
    """The sites take turns, since the machine's own speed drifts. The first round only warms up."""
    visits = {name: await visits_to(site, Path(site.command[-1]).parent) for name, site in sites.items()}
    costs: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number in range(rounds + 1):
        for page in visits[THIS]:
            for name, site in sites.items():
                pids = [each.pid for each in site.processes.values()]
                before = usage.cpu_seconds(pids)
                for _repeat in range(REPEATS):
                    await visits[name][page]()
                if number:
                    costs[page][name].append(round((usage.cpu_seconds(pids) - before) / REPEATS * 1000, 1))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run pages", description=__doc__)
    parser.add_argument("--beside", metavar="COMMIT", help="measure that commit too, turn and turn about")
    parser.add_argument("--rounds", type=int, choices=range(1, 8), default=5, help="(5)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with ExitStack() as cleanup:
        sites: dict[str, Site] = {}
        for name in filter(None, (THIS, options.beside)):
            folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="uno-bench-")))
            command = MANAGE if name == THIS else manage_command(name, folder)
            # So that the one who waits in the queue is never dealt in.
            patient = {"UNO_BOT_FILL_SECONDS": "3600"}
            sites[name] = cleanup.enter_context(Embedded(folder, command=command, env=patient))
        costs = asyncio.run(measure(sites, options.rounds))
    if options.json:
        print(json.dumps(costs))
        return
    print(f"{'ms: median (range)':20}", *(f"{name:20}" for name in sites))
    for page, by_site in costs.items():
        print(f"{page:20}", *(f"{f'{median(ms):.1f} ({min(ms)}-{max(ms)})':20}" for ms in by_site.values()))


if __name__ == "__main__":
    try:
        main()
    except StackError as error:
        sys.exit(str(error))
