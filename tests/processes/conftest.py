import shutil

import pytest

from deploy.stack import Embedded


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Gives folders whose database and static files are ready, which spares each site a first start."""
    first = Embedded(tmp_path_factory.mktemp("first"))
    first.start().stop()

    def copy():
        folder = tmp_path_factory.mktemp("site")
        shutil.copytree(first.folder / "data", folder / "data")
        return folder

    return copy
