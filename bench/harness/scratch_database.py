"""The site's models in this process, on a database that goes afterwards."""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import connection


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--database-url",
        default="",
        help="a PostgreSQL server, on which a scratch database is made and dropped (default: SQLite)",
    )


def set_up_django(database_url: str, folder: Path) -> None:
    os.environ.pop("REDIS_URL", None)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        DATABASE_URL=database_url,
        UNO_DATA_DIR=str(folder),
        UNO_ALLOWED_HOSTS="localhost",
        UNO_DEBUG="0",
    )
    (folder / "static").mkdir()
    django.setup()
    # A database of its own, so that the one in the address is never touched.
    own_name = f"uno_bench_{os.getpid()}" if database_url else str(folder / "bench.sqlite3")
    connection.settings_dict["TEST"]["NAME"] = own_name


@contextmanager
def migrated() -> Iterator[None]:
    named = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield
    finally:
        connection.creation.destroy_test_db(named, verbosity=0)
