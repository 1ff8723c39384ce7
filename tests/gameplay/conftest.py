import pytest

from bench.harness import tables
from bench.harness.people import member


@pytest.fixture
def pair(db, clock):
    """Two members, on a site that has been up for a while."""
    tables.tick()
    tables.pass_time(clock, 6)
    return member("mina"), member("jun")


@pytest.fixture
def duel(pair, clock):
    """A paid duel at match time 0, with seat 0 on turn and nothing playable to draw."""
    match = tables.deal(*pair, mode="duel")
    tables.rig(match, "red-1 red-2 red-3", "red-6 red-7 red-8", draw_pile=["blue-9"] * 60)
    tables.pass_time(clock, 3)
    return match
