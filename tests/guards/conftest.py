from random import Random

import pytest
from django.db import connection

from tests.guards import junk
from tests.guards.scene import Scene

collect_ignore_glob = [] if connection.vendor == "sqlite" else ["test_sqlite_*.py"]


@pytest.fixture
def scene(db, clock, settings):
    settings.EMAIL_URL = "memorymail://"
    # Its log-in begins with a redirect, and asks the provider nothing.
    settings.SOCIALACCOUNT_PROVIDERS = {"kakao": {"APP": {"client_id": "uno", "secret": "its-secret"}}}
    return Scene()


@pytest.fixture(params=junk.SEEDS)
def rng(request, caplog):
    """A fuzzer's dice. Its test runs under the cap, and fails if anything logs a traceback."""
    with junk.capped():
        yield Random(request.param)
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
