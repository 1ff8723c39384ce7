import pytest

from tests.people import member


@pytest.fixture
def mina(db, clock):
    return member("mina")


@pytest.fixture
def joon(db, clock):
    return member("joon")


@pytest.fixture
def four(mina, joon):
    return [mina, joon, member("lei"), member("sora")]
