"""What goes wrong, in what order and for how long."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from bench.drill.player import Player
from deploy.stack import Postgres, Process, Site

# The site's own threshold, and a little for the drill's error in timing a fault.
OUTAGE_SECONDS = 5.5
# Longer than a decision, so that a site which let its clocks run would time people out.
LONG = 11.0
MEDIUM = 6.0
BRIEF = 1.5


class Fault(NamedTuple):
    how: Literal["kill", "freeze", "restart", "drop", "repeat", "lock"]
    what: str
    seconds: float = 0
    every: bool = False

    def __str__(self) -> str:
        return f"{self.how} {'every ' if self.every else ''}{self.what}"


class Outage(NamedTuple):
    start: float
    end: float
    # The site knows of it only because a whole table loses its link.
    of_the_proxy: bool = False


DROP, REPEAT = Fault("drop", "sockets"), Fault("repeat", "commands")
LOCK, DEAD_PROXY = Fault("lock", "database", LONG), Fault("kill", "nginx", LONG)
SCALED = [
    *[DROP, REPEAT] * 6,
    *[Fault("kill", "web"), Fault("freeze", "web", BRIEF)] * 3,
    *[Fault("kill", "worker"), Fault("freeze", "worker", BRIEF)] * 2,
    *[Fault("kill", "beat"), Fault("freeze", "beat", BRIEF)] * 2,
    *[Fault("restart", "redis"), Fault("restart", "postgres"), Fault("kill", "postgres")] * 2,
    Fault("kill", "redis", MEDIUM),
    Fault("kill", "postgres", LONG),
    Fault("freeze", "web", MEDIUM),
    Fault("freeze", "worker", MEDIUM),
    Fault("kill", "beat", MEDIUM),
    Fault("kill", "web", LONG, every=True),
    Fault("freeze", "web", LONG, every=True),
    Fault("kill", "worker", MEDIUM, every=True),
    DEAD_PROXY,
]
EMBEDDED = [
    *[DROP, REPEAT] * 2,
    *[Fault("kill", "server")] * 4,
    Fault("kill", "server", LONG),
    Fault("freeze", "server", MEDIUM),
    LOCK,
]
SHORT_SCALED = [
    DEAD_PROXY,
    REPEAT,
    DROP,
    Fault("kill", "web"),
    Fault("freeze", "worker", BRIEF),
    Fault("kill", "beat"),
    Fault("restart", "redis"),
    Fault("kill", "postgres"),
]
SHORT_EMBEDDED = [Fault("kill", "server", LONG), LOCK]


def dealt(deck: Sequence[Fault], count: int, chance: Random) -> list[Fault]:
    """Whole decks, each shuffled, so that every kind of fault comes up."""
    decks = (chance.sample(deck, len(deck)) for _deck in range(count))
    return list(islice((fault for each in decks for fault in each), count))


async def inject(fault: Fault, site: Site, players: Sequence[Player], chance: Random) -> Outage | None:
    """Returns as the service does, with the time that the site was down, if the rules call it an outage."""
    if fault in (DROP, REPEAT):
        for player in chance.sample(players, len(players) // 2):
            if fault == DROP:
                player.drop_socket()
            else:
                await player.repeat_commands()
        return None
    if fault == LOCK:
        return await asyncio.to_thread(_hold_the_write_lock, site, fault.seconds)
    candidates = [process for name, process in site.processes.items() if name.startswith(fault.what)]
    victims = candidates if fault.every else [chance.choice(candidates)]
    start = time.monotonic()
    # The site is back with the first of them.
    end = min(await asyncio.gather(*(asyncio.to_thread(_suffer, fault, victim) for victim in victims)))
    restarted_embedded = (fault.how, fault.what) == ("kill", "server")
    if restarted_embedded or (victims == candidates and end - start > OUTAGE_SECONDS):
        return Outage(start, end, of_the_proxy=fault == DEAD_PROXY)
    return None


def _hold_the_write_lock(site: Site, seconds: float) -> Outage:
    with closing(sqlite3.connect(Path(site.env["UNO_DATA_DIR"]) / "uno.sqlite3", timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        start = time.monotonic()
        time.sleep(seconds)
    return Outage(start, time.monotonic())


def _suffer(fault: Fault, victim: Process) -> float:
    """Returns when it came back."""
    if fault.how == "freeze":
        victim.freeze()
        time.sleep(fault.seconds)
        victim.thaw()
        return time.monotonic()
    if fault.how == "restart":
        victim.stop()
    elif isinstance(victim, Postgres):
        victim.crash()
    else:
        victim.kill()
    time.sleep(fault.seconds)
    victim.start()
    return time.monotonic()
