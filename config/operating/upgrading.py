"""Brings the database up to this release as `serve` starts."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections

from config import __version__, data_folder
from config.operating import backups, schema

MIGRATION_LOCK = 0x554E4F


def migrate(say: Callable[[str], None]) -> None:
    try:
        with _one_migrator():
            found = schema.Schema()
            if found.is_later:
                raise CommandError(schema.later_release())
            if found.is_empty:
                say(f"There is no site in {schema.place()} yet, so this starts an empty one.")
            elif found.is_behind:
                _back_up(found, say)
            if found.is_behind:
                say("Bringing the database up to date…")
                call_command("migrate", verbosity=0, interactive=False)
    except Error as error:
        raise CommandError(schema.unusable(error)) from None
    finally:
        connection.close()


def _back_up(found: schema.Schema, say: Callable[[str], None]) -> None:
    # With the count in its name, a start after a half-done upgrade neither replaces the first backup
    # nor, when it is tried again and again, fills the disk.
    path = settings.UNO_DATA_DIR / data_folder.BACKUPS / f"before-{__version__}-{len(found.applied)}.sqlite3"
    say(f"Backing up to {path} before the upgrade…")
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        backups.write(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Nothing was upgraded, since that backup failed: {error}. `migrate` upgrades without one."
        ) from None


@contextmanager
def _one_migrator() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # A transaction's lock on a connection of its own, since PgBouncer would pass a session's lock around.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        try:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
        finally:
            holder.rollback()
