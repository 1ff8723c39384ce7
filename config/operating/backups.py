"""A backup is one SQLite file, whichever database it came from and whichever it goes back into.

Because it is a database and carries its list of migrations, any later release can bring it up to date.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from copy import copy
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateField, Model
from django.db.utils import ConnectionHandler

from accounts.models import User
from config import data_folder
from config.environment import SQLITE
from config.models import JobRun
from config.operating import schema
from config.operating.schema import Schema
from gameplay.models import Match

FILE = "backup"
DRAFT = ".uno-draft-"
ROWS_AT_ONCE = 2000


def back_up(*, path: Path) -> None:
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name.")
    # Rows are copied as this release's models describe them, and a later release's would be left out.
    if connection.vendor != "sqlite" and Schema().is_later:
        raise CommandError(schema.later_release())
    write(path)


def write(path: Path) -> None:
    """Takes the site as it is at one instant, while it runs. The file appears whole and checked, or not."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_pages(draft)
        else:
            # A database that is about to be upgraded has the tables of its own release.
            found = Schema()
            with opened(draft):
                MigrationExecutor(connections[FILE]).migrate(found.latest)
                with transaction.atomic(), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    copy_rows(found.models(), source=DEFAULT_DB_ALIAS, target=FILE)
        _check(draft)
        # Without it nobody would stay logged in, and a guest has no other way back.
        data_folder.write_privately(key_of(path), settings.SECRET_KEY)
        draft.replace(path)


def key_of(backup: Path) -> Path:
    return backup.parent / f"{backup.name}.{data_folder.KEY}"


def _copy_pages(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA fullfsync=ON")
        connection.ensure_connection()
        connection.connection.backup(file)
        file.execute("PRAGMA journal_mode=DELETE")
        if (table := JobRun._meta.db_table) in connection.introspection.table_names():
            file.execute(f"DELETE FROM {table}")


def _check(path: Path) -> None:
    """Reads every page and index back, and looks for a row that `restore` would refuse."""
    with closing(sqlite3.connect(path)) as file:
        if (verdict := file.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged ({' '.join(verdict.split())})")
        if orphan := file.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"a row of {orphan[0]} refers to one that {orphan[2]} lacks")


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
            copy_rows(apps.get_models(include_auto_created=True), source=FILE, target=DEFAULT_DB_ALIAS)


def _require_own_backup(path: Path) -> None:
    with connections[FILE].cursor() as cursor:
        cursor.execute("PRAGMA quick_check")
        if cursor.fetchone() != ("ok",):
            raise CommandError(f"{path} is damaged.")
    found = Schema(FILE)
    if not any(app == Match._meta.app_label for app, _name in found.applied):
        raise CommandError(f"{path} is not a backup of this site.")
    if found.is_later:
        raise CommandError(f"{path} comes from a later release. Upgrade first.")


def _migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False)


def copy_rows(models: list[type[Model]], *, source: str, target: str) -> None:
    # A restored site has yet to be backed up and audited, whatever the original had.
    models = [model for model in models if model._meta.label != JobRun._meta.label]
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target):
        # `migrate` made these, and their permissions, perhaps under other ids than the source's.
        ContentType.objects.using(target).all().delete()
        for model in models:
            rows = model._base_manager.using(source).order_by().iterator(ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                _insert(model, batch, target)
        with connections[target].cursor() as cursor:
            for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    ContentType.objects.clear_cache()


def _insert(model: type[Model], rows: list[Model], target: str) -> None:
    """Django dates a row anew as it saves it, in any field with auto_now or auto_now_add."""
    stamped = [
        field.name
        for field in model._meta.fields
        if isinstance(field, DateField) and (field.auto_now or field.auto_now_add)
    ]
    table = model._base_manager.using(target)
    table.bulk_create([copy(row) for row in rows] if stamped else rows)
    if stamped:
        table.bulk_update(rows, stamped)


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
