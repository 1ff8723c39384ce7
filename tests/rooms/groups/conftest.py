import pytest

from bench.harness.people import guest, member
from tests.rooms.groups.scenes import kept
from tests.rooms.scenes import pass_time


@pytest.fixture
def people(db, clock):
    pass_time(clock, 20)
    return member("mina"), member("jun"), guest("Gran")


@pytest.fixture
def room(people):
    """Mina owns it."""
    return kept(*people)
