import lzma

import pytest

from tests.fixtures.make_stored_site import FILE


@pytest.fixture
def stored_site(tmp_path):
    path = tmp_path / "stored-site"
    path.write_bytes(lzma.decompress(FILE.read_bytes()))
    return path
