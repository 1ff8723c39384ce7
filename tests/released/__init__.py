"""What earlier commits offered and stored. Each folder is named after the commit that made it."""

import json
import lzma
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/offered.json"))


def offered_by(release):
    return json.loads((HERE / release / "offered.json").read_text())


def unpack_database(commit, path):
    path.write_bytes(lzma.decompress((HERE / commit / "database.sqlite3.xz").read_bytes()))
    return path
