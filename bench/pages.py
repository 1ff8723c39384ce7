"""The CPU that the embedded site spends on each page of an evening, and on admitting a socket."""

import argparse
import asyncio
import json
import re
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack
from html import unescape
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect
from websockets.typing import Origin

from bench.evening.person import Habits, Person
from bench.evening.tally import Tally
from bench.evening.web import Web
from bench.harness.commits import manage_command
from bench.traffic import usage
from deploy.stack import Embedded, Site, StackError
from deploy.stack.sites import MANAGE

REPEATS = 50
THIS = "this checkout"
DEAL = """
from accounts.models import User
from gameplay.engine import Clocks
from gameplay.matches.dealing import Entrant, deal
people = [Entrant(user) for user in User.objects.filter(username__startswith="seated")]
print(deal(mode="room", entrants=people, clocks=Clocks.of(turn_seconds=30, match_minutes=12)).pk)
"""

Visit = Callable[[], Awaitable[None]]


async def visits_to(site: Site) -> dict[str, Visit]:
    names = [f"{kind}{number}" for kind in ("played", "seated") for number in range(4)]
    *people, waiting = [Web(site.port, each) for each in site.enrol([*names, "waiting"])]
    played, seated = people[0], people[4]
    result = await _play_a_match(people[:4])
    table = f"/matches/{site.python(DEAL)}/"
    html = (await seated.ask("GET", table)).text
    (socket,) = re.findall(r' ws-connect="([^"]+)"', html)

    def page(web: Web, path: str, form: str = "") -> Visit:
        async def visit() -> None:
            if (status := (await web.ask("POST" if form else "GET", path, form)).status) >= 400:
                raise StackError(f"{path} gave status {status}.")

        return visit

    async def admissions() -> None:
        async with AsyncExitStack() as table:
            for web in people[4:]:
                address, origin = f"ws://{web.host}{unescape(socket)}", Origin(f"http://{web.host}")
                opening = connect(
                    address, origin=origin, additional_headers={"Cookie": web.cookie}, proxy=None
                )
                await (await table.enter_async_context(opening)).recv()

    return {
        "play": page(waiting, "/play/", "mode=classic"),
        "queue": page(waiting, "/play/"),
        "home": page(played, "/"),
        "table": page(seated, table),
        "result": page(played, result),
        "gold": page(played, "/gold/"),
        "rankings": page(played, "/rankings/"),
        "a table's 4 sockets": admissions,
    }


async def _play_a_match(webs: list[Web]) -> str:
    hasty = Habits(look=(0, 0), think=(0, 0), read=(0, 0))
    people = [Person(web, Tally(), hasty) for web in webs]
    playing = [asyncio.create_task(person.run()) for person in people]
    while not all(person.seat for person in people):
        await asyncio.sleep(0.1)
    assert people[0].page
    path = people[0].page.path
    for person in people:
        person.tired = True
    await asyncio.gather(*playing)
    return path


async def measure(sites: dict[str, Site], rounds: int) -> dict[str, dict[str, list[float]]]:
    """The sites take turns, since the machine's own speed drifts. The first round only warms up."""
    visits = dict(zip(sites, await asyncio.gather(*map(visits_to, sites.values())), strict=True))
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
