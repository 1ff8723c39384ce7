import pytest
from django.core.cache import cache
from django.db import connection

from accounts.common import clock as site_clock


class FakeClock(site_clock.SystemClock):
    def __init__(self):
        self.wall_seconds = 1_800_000_000.0
        self.steady_seconds = 1000.0

    def wall(self):
        return self.wall_seconds

    def steady(self):
        return self.steady_seconds

    def advance(self, seconds):
        self.wall_seconds += seconds
        self.steady_seconds += seconds

    def jump(self, seconds):
        """Changes the system's date while no time passes."""
        self.wall_seconds += seconds


@pytest.fixture
def clock(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(site_clock, "source", fake)
    return fake


@pytest.fixture(autouse=True)
def _empty_caches():
    cache.clear()


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set TEST_DATABASE_URL")
