"""What migrations do to the tables and the rows that earlier releases stored."""

import hashlib
import sqlite3
from contextlib import closing
from unittest.mock import patch

from django.db import connections
from django.db.migrations.executor import MigrationExecutor

from config.operating import backups
from core import clock
from tests.released import unpack_database

DJANGOS_OWN = ("auth_permission", "django_content_type", "django_migrations", "sqlite_sequence")


def migrations_in(path):
    """The last of each app."""
    with closing(sqlite3.connect(path)) as file:
        return list(dict(file.execute("SELECT app, name FROM django_migrations ORDER BY id")).items())


def effect(commit, migrations, path):
    """Each table's columns, indexes and rows once that commit's database has had them, as a digest."""
    with backups.opened(unpack_database(commit, path)), patch.object(clock.source, "wall", lambda: 2e9):
        MigrationExecutor(connections[backups.FILE]).migrate(migrations)
        return {table: _digest(table) for table in _tables() if table not in DJANGOS_OWN}


def _tables():
    return connections[backups.FILE].introspection.table_names()


def _digest(table):
    database = connections[backups.FILE]
    with database.cursor() as cursor:
        columns = sorted(row[1:] for row in cursor.execute(f"PRAGMA table_info({table})").fetchall())
        constraints = database.introspection.get_constraints(cursor, table).values()
        names = ", ".join(f'"{column[0]}"' for column in columns)
        rows = cursor.execute(f"SELECT {names} FROM {table}").fetchall()
    facts = [columns, *(sorted(map(repr, each)) for each in (constraints, rows))]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
