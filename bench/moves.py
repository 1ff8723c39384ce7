"""Server CPU per move: this site, boardgame.io, and daphne alone, in interleaved rounds."""

import argparse
import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.harness.commits import manage_command
from bench.harness.visitor import wait_until
from bench.traffic import usage
from bench.traffic.tables import SEATS, FloorTable, OurTable, PeerTable, Table, seed
from deploy.stack import Embedded, free_port
from deploy.stack.sites import ROOT

PEER = ROOT / "bench" / "peer"
WARM_UP_ROUNDS = 2


class Contender(NamedTuple):
    pid: int
    new_tables: Callable[[int], Sequence[Table]]


class Sample(NamedTuple):
    cpu_ms: float
    bytes_per_player: float


async def play_round(pid: int, tables: Sequence[Table], at_once: int) -> Sample:
    """Every match is played to its end. Dealing and connecting are not counted; the payout is."""
    for table in tables:
        await table.open()
    waiting = list(tables)

    async def play() -> None:
        while waiting:
            table = waiting.pop()
            while not table.over:
                await table.move()

    before = usage.cpu_seconds([pid])
    await asyncio.gather(*(play() for _ in range(at_once)))
    spent = usage.cpu_seconds([pid]) - before
    await asyncio.gather(*(table.close() for table in tables))
    moves = sum(table.moves for table in tables)
    return Sample(spent * 1000 / moves, sum(table.bytes_received for table in tables) / moves / SEATS)


def launch(running: ExitStack, command: Callable[[str], list[str]]) -> tuple[int, str]:
    port = free_port()
    env = os.environ | {"NODE_ENV": "production"}
    process = subprocess.Popen(command(str(port)), cwd=ROOT, env=env, stdout=subprocess.DEVNULL)
    running.callback(process.wait)
    running.callback(process.kill)

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listens, what=command("")[0])
    return process.pid, f"http://127.0.0.1:{port}"


def start(running: ExitStack, samples: dict[str, list[Sample]], beside: str | None) -> dict[str, Contender]:
    folder = Path(running.enter_context(TemporaryDirectory(prefix="uno-bench-")))
    site = running.enter_context(Embedded(folder / "site"))

    def ours(query: str) -> Contender:
        return Contender(
            site.processes["server"].pid, lambda n: [OurTable(site.url, t, query) for t in seed(site.env, n)]
        )

    def earlier(commit: str) -> Contender:
        other = running.enter_context(Embedded(folder / "other", command=manage_command(commit, folder)))
        deal = partial(seed, other.env, source=folder / "source")
        return Contender(other.processes["server"].pid, lambda n: [OurTable(other.url, t) for t in deal(n)])

    def peer(*store: str) -> Contender:
        pid, url = launch(running, lambda port: ["node", str(PEER / "server.js"), port, *store])
        return Contender(pid, lambda n: [PeerTable(url) for _ in range(n)])

    def floor() -> Contender:
        daphne = [sys.executable, "-m", "daphne", "-v", "0", "bench.traffic.floor:application", "-p"]
        pid, url = launch(running, lambda port: [*daphne, port])
        return Contender(
            pid, lambda n: [FloorTable(url, round(samples["ours"][-1].bytes_per_player)) for _ in range(n)]
        )

    return {
        "ours": ours(""),
        **({beside: earlier(beside)} if beside else {}),
        "peer_memory": peer(),
        "ours_json": ours("&format=json"),
        "peer_disk": peer(str(folder / "peer")),
        "floor": floor(),
    }


def install_peer() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("This benchmark needs Node and npm, for boardgame.io.")
    if not (PEER / "node_modules" / "boardgame.io").exists():
        flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(["npm", "install", *flags], cwd=PEER, check=True, stdout=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run moves", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="counted rounds; the median is reported")
    parser.add_argument("--matches", type=int, default=40, help="whole matches for each server in a round")
    parser.add_argument("--tables", type=int, default=20, help="how many of them play at once")
    parser.add_argument("--beside", metavar="COMMIT", help="measure that commit too, turn and turn about")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    install_peer()
    samples: dict[str, list[Sample]] = {}
    with ExitStack() as running:
        contenders = start(running, samples, options.beside)
        for number in range(-WARM_UP_ROUNDS, options.rounds):
            for name, (pid, new_tables) in contenders.items():
                sample = asyncio.run(play_round(pid, new_tables(options.matches), options.tables))
                samples.setdefault(name, []).append(sample)
            line = ", ".join(f"{name} {each[-1].cpu_ms:.2f}" for name, each in samples.items())
            print("warm-up" if number < 0 else f"round {number + 1}", line, file=sys.stderr)
    counted = {name: each[WARM_UP_ROUNDS:] for name, each in samples.items()}
    cpu = {name: round(median(s.cpu_ms for s in each), 3) for name, each in counted.items()}
    sizes = {name: round(median(s.bytes_per_player for s in each)) for name, each in counted.items()}
    if options.json:
        print(json.dumps({"cpu_ms_per_move": cpu, "bytes_per_player_per_move": sizes}))
        return
    for name in cpu:
        ratio = cpu[name] / cpu["peer_memory"]
        print(f"{name:12} {cpu[name]:6.2f} ms a move  {ratio:5.2f} x peer_memory  {sizes[name]:5} B a player")


if __name__ == "__main__":
    main()
