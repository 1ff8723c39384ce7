import pytest

from tests.released import unpack_database


@pytest.fixture
def stored_site(tmp_path):
    return unpack_database("f4e31b1", tmp_path / "stored-site")
