import pytest

from tests.rooms.scenes import pass_time


@pytest.fixture
def running_site(db, clock):
    pass_time(clock, 20)
