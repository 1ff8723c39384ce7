import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gameplay import verify

DIFFERS, UNREADABLE = 1, 2


class Command(BaseCommand):
    help = "Checks a match file's hash, shuffles, moves and score, and names the first thing that differs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file from the result page, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                record = verify.read(source.read(verify.MAX_BYTES + 1))
            game = verify.check(record)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=UNREADABLE) from None
        except verify.Unreadable as problem:
            raise CommandError(problem, returncode=UNREADABLE) from None
        except verify.Differs as problem:
            raise CommandError(problem, returncode=DIFFERS) from None
        self.stdout.write(
            f"Match {record['match']} is verified: the hash, {game.shuffles + 1} shuffle(s), "
            f"{len(record['steps'])} steps and the score all hold.\n"
            f"Check that this is the hash that the table showed: {record['seed_hash']}"
        )
