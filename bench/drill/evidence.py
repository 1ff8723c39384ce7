"""All that a verdict goes by: what the clients saw, what the faults were, and what the site stored."""

from dataclasses import dataclass, field

from bench.drill.faults import Fault, Outage
from bench.drill.witness import Json, Witness
from bench.harness.push_service import Phone


@dataclass
class Evidence:
    witness: Witness = field(default_factory=Witness)
    resumed_after: list[tuple[Fault, float]] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
    live_at_faults: list[int] = field(default_factory=list)
    # Each was sent an invitation just before a fault.
    phones: list[Phone] = field(default_factory=list)
    matches: dict[int, Json] = field(default_factory=dict)
    # The matches of each, in the order of their deals.
    series: list[list[int]] = field(default_factory=list)
    # By id: the match, round and number of each table, in the order of their deals.
    tournaments: dict[int, list[Json]] = field(default_factory=dict)
    balances: dict[int, int] = field(default_factory=dict)
    audit: list[str] = field(default_factory=list)
    # The user and period of each tally that differs from a recount.
    miscounted: list[list[int | str]] = field(default_factory=list)
    # A user's id once for each mission that the recount completes.
    missions_done: list[int] = field(default_factory=list)
    # The names of those who have paid for a look, by id.
    buyers: dict[int, str] = field(default_factory=dict)
