"""How long a move takes while a push service answers nothing at all, beside rounds with nothing to send."""

import argparse
import asyncio
import json
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bench.harness.push_service import SILENCE, PushService
from bench.traffic.tables import OurTable, seed
from deploy.stack import Embedded

TABLES, MOVES = 10, 30
PAUSE_SECONDS = 0.3


async def play(tables: Sequence[OurTable]) -> list[float]:
    """Each move's ms, from sending it until all four seats have seen it."""
    taken = []

    async def play_at(table: OurTable, number: int) -> None:
        await asyncio.sleep(PAUSE_SECONDS * number / len(tables))
        while table.moves < MOVES and not table.over:
            began = time.perf_counter()
            await table.move()
            taken.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(PAUSE_SECONDS)
        await table.close()

    for table in tables:
        await table.open()
    await asyncio.gather(*(play_at(table, number) for number, table in enumerate(tables)))
    return taken


def one_round(count: int) -> tuple[list[float], int]:
    """On a new site. Also gives how many requests went unanswered."""
    with (
        TemporaryDirectory(prefix="uno-bench-") as folder,
        PushService(Path(folder)) as service,
        Embedded(Path(folder), env=service.environment) as site,
    ):
        key = site.call("accounts.notifications.keys.public")
        phones = [service.phone(key, SILENCE) for _each in range(count)]
        site.call("bench.harness.invitees.subscribe", [each.subscription for each in phones])
        tables = [OurTable(site.url, each) for each in seed(site.env, TABLES)]
        site.call("bench.harness.invitees.notify_all")
        return asyncio.run(play(tables)), sum(len(each.pushes) for each in phones)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run push", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of each kind, turn and turn about")
    parser.add_argument("--phones", type=int, default=200, help="how many are notified at once")
    options = parser.parse_args()
    rounds = [(one_round(0), one_round(options.phones)) for _each in range(options.rounds)]
    figures = {}
    for name, own in zip(("nothing_to_send", "silent_service"), zip(*rounds, strict=True), strict=True):
        taken = [ms for moves, _requests in own for ms in moves]
        figures[name] = {
            "moves": len(taken),
            "median_ms": round(median(taken), 1),
            "p99_ms": round(quantiles(taken, n=100)[-1], 1),
            "unanswered": sum(requests for _moves, requests in own),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
