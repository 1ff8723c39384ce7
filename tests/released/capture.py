"""Keeps what the checked-out commit offers and stores, in tests/released/COMMIT/. Run it once for a release:

.venv/bin/python -m tests.released.capture
"""

import json
import lzma
import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import django

from deploy.stack import Embedded
from tests.released.story import SETTINGS, LongStory

# No provider can be reached from here.
CONNECT_KAKAO = """
from accounts.models import User
User.objects.get(username="rich").socialaccount_set.create(provider="kakao", uid="1001")
"""


def capture(folder):
    from tests.released import effects, surface

    with tempfile.TemporaryDirectory() as scratch, Embedded(Path(scratch), env=SETTINGS) as site:
        story = LongStory(site)
        site.python(CONNECT_KAKAO)
        site.manage("backup", backup := f"{scratch}/backup")
        with closing(sqlite3.connect(backup)) as database:
            # Django dates sessions by the system's clock, and these must outlast the ninety days.
            database.executescript("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'; VACUUM")
        (folder / "database.sqlite3.xz").write_bytes(lzma.compress(Path(backup).read_bytes()))
        earlier = [path.parent.name for path in folder.parent.glob("*/*.xz") if path.parent != folder]
        migrations = effects.migrations_in(backup)
        done = {each: effects.effect(each, migrations, Path(scratch, each)) for each in earlier}
        (folder / "effects.json").write_text(json.dumps(done, indent=1) + "\n")
    for name, text in story.records.items():
        (folder / f"record-{name}.json").write_text(text)
    offered = {
        "sessions": {name: person.cookie("sessionid") for name, person in story.people.items()},
        "rooms": story.rooms,
        "json_fields": sorted(surface.json_fields(story.heard)),
        **{kind.__name__: sorted(kind()) for kind in surface.KINDS},
    }
    (folder / "offered.json").write_text(json.dumps(offered, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    # It fails if the folder is there: what a release made is never made again.
    (home := Path(__file__).with_name(commit)).mkdir()
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    capture(home)
