"""What `backup` and `restore` refuse. The round trips are in tests/processes."""

import sqlite3
import stat
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from bench.harness import people

pytestmark = pytest.mark.django_db(transaction=True)


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_backup_is_private_and_never_overwrites_a_file(tmp_path):
    call_command("backup", file := tmp_path / "backup")

    assert list(tmp_path.iterdir()) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", file)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", tmp_path / "nowhere" / "backup")


def test_a_database_with_anyone_in_it_is_not_restored_over(stored_site):
    only = people.member("only")

    with pytest.raises(CommandError, match="This database is in use"):
        call_command("restore", stored_site)
    assert list(User.objects.all()) == [only]


LATER = "INSERT INTO django_migrations (app, name, applied) VALUES ('gameplay', '9999_later', '2040-01-01')"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "Cannot read"),
        (lambda path: path.write_text("Dear diary" * 100), "not a database"),
        (lambda path: path.write_bytes(b""), "not a backup of this site"),
        (lambda path: path.write_bytes(path.read_bytes()[:100_000]), "malformed|damaged"),
        (lambda path: change(path, LATER), "from a later release"),
        (lambda path: change(path, "DELETE FROM accounts_user WHERE id = 1"), "Nothing was restored"),
    ],
)
def test_a_file_that_is_not_a_whole_backup_restores_nothing(stored_site, spoil, message):
    spoil(stored_site)

    with pytest.raises(CommandError, match=message):
        call_command("restore", stored_site)
    assert not User.objects.exists()
