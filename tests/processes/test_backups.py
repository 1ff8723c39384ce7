import json
import sqlite3
from contextlib import closing

import pytest

from deploy.stack import Embedded, Postgres
from tests.processes.people import (
    gold_after,
    gold_from_play,
    members,
    needs_services,
    play_together,
    queue_up,
    state_of,
)

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module")
def saved(new_folder):
    """Made while the site ran, with one match finished and one live; that match, and its people."""
    folder = new_folder()
    with Embedded(folder, env={"UNO_BACKUP_DIR": str(folder / "backups")}) as site:
        people = members(site, 4)
        play_together(queue_up(*people[:2]), *people[:2])
        match_id = queue_up(*people[2:])
        site.manage("backup")
    file = max((folder / "backups").glob("*.sqlite3"))
    return file, match_id, people[2:]


def rows(file):
    with closing(sqlite3.connect(file)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name: sorted(map(comparable, database.execute(f"SELECT * FROM {name}")))
            for name in set(names) - {"django_migrations", "sqlite_sequence"}
        }


def comparable(row):
    """JSON has many spellings, and PostgreSQL keeps its own order of keys."""
    values = [json.loads(each) if str(each).startswith(("[", "{")) else each for each in row]
    return json.dumps(values, sort_keys=True)


def round_trip(site, saved):
    file, match_id, pair = saved
    # The log-ins below work only with the key that came with the backup.
    (site.folder / "data" / "secret_key").unlink()
    assert "The books add up" in site.manage("restore", str(file))
    site.manage("backup", str(again := file.with_name(site.folder.name)))
    assert rows(again) == rows(file)

    with site:
        pair = [person.at(site.url) for person in pair]
        assert not state_of(pair[0], match_id)["over"]
        ends = play_together(match_id, *pair)
        assert [gold_from_play(person) for person in pair] == [gold_after(state) for state in ends]
        assert queue_up(*pair) == match_id + 1
        assert "The books add up" in site.manage("audit_ledger")


def test_a_backup_of_a_running_site_restores_row_for_row_and_plays_on(saved, new_folder):
    folder = new_folder()
    (folder / "data" / "uno.sqlite3").unlink()
    round_trip(Embedded(folder), saved)


@needs_services
def test_a_site_moves_from_sqlite_to_postgresql_and_back_row_for_row(saved, new_folder):
    folder = new_folder()
    database = Postgres(folder)
    try:
        database.start()
        round_trip(Embedded(folder, env={"DATABASE_URL": database.database_url}), saved)
    finally:
        database.discard()
