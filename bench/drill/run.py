"""One site, a crowd that keeps playing on it, and a list of faults."""

import asyncio
import time
from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import Protocol

from bench.drill.client import Client
from bench.drill.evidence import Evidence
from bench.drill.faults import Fault, inject
from bench.drill.notifications import Invitations
from bench.drill.player import Player, QueuePlayer
from bench.drill.room import Room
from bench.harness.push_service import PushService
from deploy.stack import Site, StackError

SETTINGS = {"UNO_BOT_FILL_SECONDS": "1", "UNO_BOT_DELAY_SECONDS": "0.15"}
# The crowd does not all knock at once: this is a test of faults, not of load.
JOINING_AT_ONCE = 3
GIVE_UP_SECONDS = 20
GATHER_SECONDS = 120
# The longest that a match can last, and a little more.
FINISH_SECONDS = 260
# A notification's pauses between tries, and a little more.
ARRIVE_SECONDS = 60


class Gathering(Protocol):
    """People who play in a room until the witness says that the drill is finishing."""

    @property
    def players(self) -> Sequence[Player]: ...

    @property
    def is_set(self) -> bool:
        """The next fault may come."""

    async def run(self) -> None: ...


class RoomPlan(Protocol):
    @property
    def people(self) -> int: ...

    def gather(self, room: Room, site: Site, chance: Random) -> Gathering: ...


def drill(
    site: Site, faults: Sequence[Fault], *, matches: int, seed: int, rooms: Sequence[RoomPlan] = ()
) -> Evidence:
    evidence, chance = Evidence(), Random(seed)
    # More than asked for, since some are always between two matches.
    extra = ceil(matches / 12)
    modes = ["duel"] * 2 * matches + ["classic", "teams"] * 4 * extra + ["practice"] * max(extra, 3)
    door = asyncio.Semaphore(JOINING_AT_ONCE)
    service = PushService(site.folder)
    site.env |= service.environment
    with service, site:
        names = [f"player{number}" for number in range(len(modes) + sum(plan.people for plan in rooms))]
        clients = (
            Client(port=site.port, name=name, session=session)
            for name, session in zip(names, site.enrol(names), strict=True)
        )
        queuers = [
            QueuePlayer(
                client=next(clients),
                mode=mode,
                witness=evidence.witness,
                door=door,
                chance=Random(chance.random()),
            )
            for mode in modes
        ]
        gatherings = [
            plan.gather(
                Room(list(islice(clients, plan.people)), evidence.witness, chance),
                site,
                Random(chance.random()),
            )
            for plan in rooms
        ]
        invitations = Invitations(site, service, len(faults))
        evidence.phones = invitations.phones
        asyncio.run(_play_through(site, queuers, gatherings, invitations, faults, evidence, matches, chance))
        books = site.call("bench.drill.books.read")
    evidence.matches, evidence.balances = dict(books["matches"]), dict(books["balances"])
    evidence.series, evidence.tournaments = books["series"], dict(books["tournaments"])
    evidence.audit, evidence.miscounted = books["audit"], books["miscounted"]
    evidence.missions_done, evidence.buyers = books["missions_done"], dict(books["buyers"])
    return evidence


async def _play_through(
    site: Site,
    queuers: Sequence[QueuePlayer],
    gatherings: Sequence[Gathering],
    invitations: Invitations,
    faults: Sequence[Fault],
    evidence: Evidence,
    matches: int,
    chance: Random,
) -> None:
    witness = evidence.witness
    players = [*queuers, *(player for each in gatherings for player in each.players)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(each.run()) for each in queuers]
        playing += [group.create_task(each.run()) for each in gatherings]
        witness.expect_play()
        await _wait(lambda: not witness.bots_stalled, GATHER_SECONDS)
        # So that even the first fault has moves to lose.
        await _wait(lambda: witness.under_way_among_people() >= matches, GATHER_SECONDS)
        for number, fault in enumerate(faults, 1):
            await _wait(lambda: all(each.is_set for each in gatherings), GATHER_SECONDS)
            await invitations.send_one()
            await asyncio.sleep(chance.uniform(0, 0.5))
            await _wait(lambda: len(witness.live_outside_rooms()) >= matches, GATHER_SECONDS)
            if (live := len(witness.live_outside_rooms())) < matches:
                raise StackError(f"Only {live} matches are live. The logs are in {site.folder}.")
            evidence.live_at_faults.append(live)
            witness.saw_a_fault_begin()
            if outage := await inject(fault, site, players, chance):
                evidence.outages.append(outage)
            witness.saw_the_fault_end()
            witness.expect_play()
            seconds = await _wait(lambda: not (witness.stalled or witness.bots_stalled), GIVE_UP_SECONDS)
            evidence.resumed_after.append((fault, seconds))
            held = f" for {fault.seconds:g} s" if fault.seconds else ""
            print(f"{number:>4}/{len(faults)} {fault}{held}: playing again after {seconds:.1f} s", flush=True)
            if seconds > GIVE_UP_SECONDS:
                print(f"Still stalled: matches {sorted(witness.stalled)}, bots {witness.bots_stalled}")
        witness.finishing = True
        await asyncio.wait(playing, timeout=FINISH_SECONDS)
        await _wait(invitations.have_arrived, ARRIVE_SECONDS)
        for task in playing:
            task.cancel()


async def _wait(condition: Callable[[], bool], limit: float) -> float:
    """How long it took, which is over the limit if it never came true."""
    start = time.monotonic()
    while not condition() and time.monotonic() - start <= limit:
        await asyncio.sleep(0.02)
    return time.monotonic() - start
