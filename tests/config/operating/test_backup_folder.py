import sqlite3
import stat
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from bench.harness import people
from config.models import JobRun
from config.operating import backup_folder, backups
from tests.config.operating.test_backups import change

pytestmark = pytest.mark.django_db(transaction=True)

HOUR = 3600


@pytest.fixture
def folder(settings, tmp_path, clock):
    clock.wall_seconds = datetime(2030, 1, 31, 12, tzinfo=UTC).timestamp()
    settings.UNO_BACKUP_DIR, settings.UNO_BACKUP_KEEP = tmp_path / "backups", 2
    return settings.UNO_BACKUP_DIR


def test_the_newest_are_kept_each_with_the_key_and_other_files_are_left_alone(folder, clock, settings):
    (folder / f"{backups.DRAFT}killed").mkdir(parents=True)
    (folder / "uno-by-hand.sqlite3").touch()
    for _night in range(3):
        call_command("backup")
        clock.advance(24 * HOUR)

    name = f"uno-2030-02-0%dT120000Z-{backup_folder._mark()}.sqlite3"
    kept = [name % day + end for day in (1, 2) for end in ("", ".secret_key")]
    assert sorted(each.name for each in folder.iterdir()) == [*kept, "uno-by-hand.sqlite3"]
    assert {stat.S_IMODE((folder / name).stat().st_mode) for name in kept} == {0o600}
    assert (folder / kept[1]).read_text() == settings.SECRET_KEY
    assert JobRun.objects.get().succeeded_at == datetime(2030, 2, 2, 12, tzinfo=UTC)


def test_a_copy_that_fails_its_check_is_not_kept_and_pushes_none_out(folder, clock, settings, monkeypatch):
    def spoilt(path, check=backups._check):
        change(path, "DELETE FROM accounts_user")
        check(path)

    settings.UNO_BACKUP_KEEP = 1
    people.member("mina")
    call_command("backup")
    good = set(folder.iterdir())
    clock.advance(24 * HOUR)
    monkeypatch.setattr(backups, "_check", spoilt)

    with pytest.raises(CommandError, match=r"No backup was made: a row of .* accounts_user lacks"):
        call_command("backup")
    assert set(folder.iterdir()) == good


def test_the_check_reads_indexes_too(stored_site):
    with stored_site.open("r+b") as file:
        file.seek(stored_site.stat().st_size // 8192 * 4096)
        file.write(bytes(5 * 4096))

    with pytest.raises(sqlite3.DatabaseError, match=r"damaged|malformed"):
        backups._check(stored_site)


def test_one_is_due_after_half_past_four_in_the_sites_zone_however_long_after(folder, clock, settings):
    settings.TIME_ZONE = "Asia/Seoul"
    call_command("backup")
    due = []
    for hours in (0, 7.4, 0.2, 10):
        clock.advance(hours * HOUR)
        due.append(backup_folder.is_due(folder))

    assert due == [False, False, True, True]


def test_a_site_neither_deletes_nor_counts_on_the_backups_of_another(folder, clock):
    call_command("backup")
    (folder / "uno-2030-01-01T043000Z.sqlite3").touch()
    others = set(folder.iterdir())
    first = MigrationRecorder.Migration.objects.earliest("pk")
    first.applied += timedelta(microseconds=1)
    first.save()

    assert backup_folder.is_due(folder)
    for _night in range(3):
        call_command("backup")
        clock.advance(24 * HOUR)
    assert others < set(folder.iterdir())
    assert len(list(folder.glob("*.sqlite3"))) == 4


def test_a_backup_never_fills_the_disk(folder, monkeypatch):
    nearly_full = SimpleNamespace(free=backup_folder.LEFT_FREE_BYTES + 1000)
    monkeypatch.setattr(backup_folder.shutil, "disk_usage", lambda _folder: nearly_full)

    with pytest.raises(CommandError, match="too little of the disk free"):
        call_command("backup")
    assert list(folder.iterdir()) == []


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(ImproperlyConfigured, match=r"^UNO_BACKUP_DIR must be"):
        backup_folder.prepare(tmp_path / "file" / "backups")
