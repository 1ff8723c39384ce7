"""What `backup` and `restore` keep and refuse. The round trips are in tests/processes."""

import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime

import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.management import CommandError, call_command
from django.db.utils import ConnectionHandler

from accounts.models import User
from bench.harness import people
from config.operating import backups, upgrading
from config.operating.schema import Schema

pytestmark = pytest.mark.django_db(transaction=True)


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_backup_is_private_and_never_overwrites_a_file(tmp_path):
    call_command("backup", file := tmp_path / "backup")

    modes = {each.name: stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()}
    assert modes == {"backup": 0o600, "backup.secret_key": 0o600}
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", file)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", tmp_path / "nowhere" / "backup")


def test_dates_that_django_sets_as_it_saves_outlast_a_backup_and_a_restore(tmp_path):
    then = dict.fromkeys(("date_joined", "last_login"), datetime(2020, 2, 2, tzinfo=UTC))
    people.member("mina").socialaccount_set.create(provider="kakao", uid="1")
    SocialAccount.objects.update(**then)
    call_command("backup", file := tmp_path / "backup")
    call_command("flush", interactive=False)
    call_command("restore", file)

    assert SocialAccount.objects.values(*then).get() == then


def test_the_database_is_saved_before_it_is_upgraded(settings, tmp_path):
    settings.UNO_DATA_DIR = tmp_path
    people.member("mina")
    call_command("migrate", "config", "0001", verbosity=0)
    upgrading.migrate(say=print)

    (file,) = tmp_path.glob("backups/before-*.sqlite3")
    with backups.opened(file):
        assert Schema(backups.FILE).is_behind
        assert User.objects.using(backups.FILE).get().name == "mina"
    assert not Schema().is_behind


@pytest.mark.parametrize("before", [None, 0o644, 0o640])
def test_a_database_in_a_public_folder_is_closed_to_strangers(tmp_path, before):
    if before:
        (tmp_path / "uno").touch()
        (tmp_path / "uno").chmod(before)
    options = {"ENGINE": "config.sqlite", "NAME": tmp_path / "uno"}
    with closing(ConnectionHandler({"default": options})["default"]) as database, database.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("CREATE TABLE hands (card)")

        modes = [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()]
    assert modes == [0o640 if before == 0o640 else 0o600] * 3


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
