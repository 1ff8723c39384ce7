"""One site, a crowd that keeps playing on it, and a list of faults."""

import asyncio
import time
from collections.abc import Callable, Sequence
from math import ceil
from random import Random

from bench.drill.faults import Fault, inject
from bench.drill.player import Player
from bench.drill.verdict import Evidence
from deploy.stack import Site, StackError

SETTINGS = {"UNO_BOT_FILL_SECONDS": "1", "UNO_BOT_DELAY_SECONDS": "0.15"}
# The crowd does not all knock at once: this is a test of faults, not of load.
JOINING_AT_ONCE = 3
GIVE_UP_SECONDS = 20
GATHER_SECONDS = 120
# The longest that a match can last, and a little more.
FINISH_SECONDS = 260


def drill(site: Site, faults: Sequence[Fault], *, matches: int, seed: int) -> Evidence:
    evidence, chance = Evidence(), Random(seed)
    # More than asked for, since some are always between two matches.
    extra = ceil(matches / 12)
    modes = ["duel"] * 2 * matches + ["classic", "teams"] * 4 * extra + ["practice"] * max(extra, 3)
    door = asyncio.Semaphore(JOINING_AT_ONCE)
    with site:
        sessions = site.enrol([f"player{number}" for number in range(len(modes))])
        players = [
            Player(
                port=site.port,
                session=session,
                mode=mode,
                witness=evidence.witness,
                door=door,
                chance=Random(chance.random()),
            )
            for session, mode in zip(sessions, modes, strict=True)
        ]
        asyncio.run(_play_through(site, players, faults, evidence, matches, chance))
        books = site.call("bench.drill.books.read")
    evidence.matches, evidence.balances = dict(books["matches"]), dict(books["balances"])
    evidence.audit = books["audit"]
    return evidence


async def _play_through(
    site: Site,
    players: Sequence[Player],
    faults: Sequence[Fault],
    evidence: Evidence,
    matches: int,
    chance: Random,
) -> None:
    witness = evidence.witness
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(player.run()) for player in players]
        witness.expect_play()
        await _wait(lambda: not witness.bots_stalled, GATHER_SECONDS)
        # So that even the first fault has moves to lose.
        await _wait(lambda: witness.under_way_among_people() >= matches, GATHER_SECONDS)
        for number, fault in enumerate(faults, 1):
            await asyncio.sleep(chance.uniform(0, 0.5))
            if await _wait(lambda: len(witness.live()) >= matches, GATHER_SECONDS) > GATHER_SECONDS:
                raise StackError(
                    f"Only {len(witness.live())} matches are live. The logs are in {site.folder}."
                )
            evidence.live_at_faults.append(len(witness.live()))
            if outage := await inject(fault, site, players, chance):
                evidence.outages.append(outage)
            witness.expect_play()
            seconds = await _wait(lambda: not (witness.stalled or witness.bots_stalled), GIVE_UP_SECONDS)
            evidence.resumed_after.append((fault, seconds))
            held = f" for {fault.seconds:g} s" if fault.seconds else ""
            print(f"{number:>4}/{len(faults)} {fault}{held}: playing again after {seconds:.1f} s", flush=True)
        witness.finishing = True
        await asyncio.wait(playing, timeout=FINISH_SECONDS)
        for task in playing:
            task.cancel()


async def _wait(condition: Callable[[], bool], limit: float) -> float:
    """How long it took, which is over the limit if it never came true."""
    start = time.monotonic()
    while not condition() and time.monotonic() - start <= limit:
        await asyncio.sleep(0.02)
    return time.monotonic() - start
