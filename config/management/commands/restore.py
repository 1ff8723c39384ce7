from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error

from config.operating import backups
from config.server import preparation


class Command(BaseCommand):
    help = "Fills an empty database, SQLite or PostgreSQL, from a file that `backup` wrote, and audits it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with preparation.sole_server():
                backups.restore(path=file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Error as error:
            raise CommandError(f"Nothing was restored from {file}: {error}") from None
        self.stdout.write(f"Restored {file}.")
        call_command("audit_ledger", stdout=self.stdout)
