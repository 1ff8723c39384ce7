from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error

from config import data_folder, environment
from config.operating import backups, bundles
from config.server import preparation


class Command(BaseCommand):
    help = "Fills an empty database, SQLite or PostgreSQL, from a file that `backup` wrote, and audits it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="or the dashboard's download, zipped or unpacked")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with preparation.sole_server(), bundles.unpacked(file) as backup:
                saved = backups.key_of(backup)
                key = saved.read_text().strip() if saved.exists() else ""
                backups.restore(path=backup)
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename or file}: {error.strerror}.") from None
        except Error as error:
            raise CommandError(f"Nothing was restored from {file}: {error}") from None
        self.stdout.write(f"Restored {file}.")
        if not key:
            self.stdout.write(f"{saved.name} was not beside it, so a new key will log everyone out.")
        elif key != settings.SECRET_KEY:
            if environment.text("UNO_SECRET_KEY"):
                self.stdout.write(f"UNO_SECRET_KEY is not the key of {file}, so everyone must log in again.")
            else:
                data_folder.write_privately(settings.UNO_DATA_DIR / data_folder.KEY, key)
                self.stdout.write("Restored its secret key too, so everyone stays logged in.")
        call_command("audit_ledger", stdout=self.stdout)
