import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error

from config.models import JobRun
from config.operating import backup_folder, backups, jobs, schema


class Command(BaseCommand):
    help = "Writes the whole database to one new file, and checks it. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help="without it: one more of the nightly backups in UNO_BACKUP_DIR"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        try:
            if file:
                backups.back_up(path=file)
            elif settings.UNO_BACKUP_DIR:
                file = backup_folder.add_to(settings.UNO_BACKUP_DIR)
            else:
                raise CommandError("Name a file, since UNO_BACKUP_DIR is off.")
        except OSError as error:
            raise CommandError(f"Cannot write {file or settings.UNO_BACKUP_DIR}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise CommandError(f"No backup was made: {error}") from None
        except Error as error:
            raise CommandError(f"No backup was made. {schema.trouble() or schema.unusable(error)}") from None
        jobs.note(JobRun.Job.BACKUP)
        self.stdout.write(f"Saved {file}, with the secret key beside it. Keep both private.")
