from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError

from core import clock
from core.arguments import whole_number
from core.database import DATABASE_TROUBLE
from gameplay import pruning

MOST_DAYS = 36_500


class Command(BaseCommand):
    help = (
        "Removes the replays and records of old matches for good. Their results, gold and ratings stay. "
        "The site may keep running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--older-than",
            type=whole_number(1, MOST_DAYS),
            required=True,
            metavar="DAYS",
            help="counted from a match's end",
        )
        parser.add_argument("--dry-run", action="store_true", help="say what would go, and change nothing")

    def handle(self, *, older_than: int, dry_run: bool, **options: Any) -> None:
        ended_before = clock.now() - timedelta(days=older_than)
        matches = steps = text_bytes = 0
        try:
            for batch in pruning.prune(ended_before=ended_before, dry_run=dry_run):
                matches += batch.matches
                steps += batch.steps
                text_bytes += batch.text_bytes
        except (*DATABASE_TROUBLE, KeyboardInterrupt) as error:
            raise CommandError(
                f"Stopped: {str(error) or 'interrupted'}. Matches pruned: {0 if dry_run else matches}. "
                "It is safe to run this again."
            ) from None
        self.stdout.write(
            f"{'Would prune' if dry_run else 'Pruned'} {matches:,} match(es) that ended before "
            f"{ended_before:%Y-%m-%d %H:%M} UTC: {steps:,} steps, about {text_bytes / 1024:,.0f} KB of text."
        )
