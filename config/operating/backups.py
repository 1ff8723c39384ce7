"""A backup is one SQLite file, whichever database it came from and whichever it goes back into.

Because it is a database and carries its list of migrations, any later release can bring it up to date.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.db.utils import ConnectionHandler

from accounts.models import User
from config.environment import SQLITE
from gameplay.models import Match

FILE = "backup"
ROWS_AT_ONCE = 2000


def back_up(*, path: Path) -> None:
    """Takes the site as it is at one instant, while it runs. The file appears whole or not at all."""
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name.")
    if not _applied(DEFAULT_DB_ALIAS):
        raise CommandError("There is no site in this database. Check UNO_DATA_DIR and DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            with opened(draft):
                _migrate(FILE)
                with transaction.atomic(), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    copy_rows(_every_model(), source=DEFAULT_DB_ALIAS, target=FILE)
        draft.rename(path)


def restore(*, path: Path) -> None:
    """Fills an empty database, all or nothing. The file is left as it was."""
    with tempfile.TemporaryDirectory() as folder, opened(Path(shutil.copyfile(path, f"{folder}/copy"))):
        _require_own_backup(path)
        _migrate(FILE)
        _migrate(DEFAULT_DB_ALIAS)
        with transaction.atomic():
            if User.objects.exists() or Match.objects.exists():
                raise CommandError(
                    "This database is in use. Restore into a new data folder or an empty PostgreSQL database."
                )
            copy_rows(_every_model(), source=FILE, target=DEFAULT_DB_ALIAS)


def _require_own_backup(path: Path) -> None:
    with connections[FILE].cursor() as cursor:
        cursor.execute("PRAGMA quick_check")
        if cursor.fetchone() != ("ok",):
            raise CommandError(f"{path} is damaged.")
    applied = _applied(FILE)
    if not any(app == Match._meta.app_label for app, _name in applied):
        raise CommandError(f"{path} is not a backup of this site.")
    loader = MigrationExecutor(connections[FILE]).loader
    replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
    if applied - loader.disk_migrations.keys() - replaced:
        raise CommandError(f"{path} comes from a later release. Upgrade first.")


def _applied(alias: str) -> set[tuple[str, str]]:
    return set(MigrationExecutor(connections[alias]).recorder.applied_migrations())


def _migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False)


def _every_model() -> list[type[Model]]:
    return apps.get_models(include_auto_created=True)


def copy_rows(models: list[type[Model]], *, source: str, target: str) -> None:
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target):
        # `migrate` made these, and their permissions, perhaps under other ids than the source's.
        ContentType.objects.using(target).all().delete()
        for model in models:
            rows = model._base_manager.using(source).order_by().iterator(ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                model._base_manager.using(target).bulk_create(batch)
        with connections[target].cursor() as cursor:
            for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    ContentType.objects.clear_cache()


@contextmanager
def opened(path: Path) -> Iterator[None]:
    file = ConnectionHandler({DEFAULT_DB_ALIAS: {"ENGINE": SQLITE, "NAME": path}})[DEFAULT_DB_ALIAS]
    file.alias = FILE
    connections[FILE] = file
    try:
        yield
    finally:
        file.close()
        del connections[FILE]
