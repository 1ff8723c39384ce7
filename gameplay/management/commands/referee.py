import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from gameplay import case_files
from gameplay.referee import BadCase, judge


class Command(BaseCommand):
    help = "Judges rule cases, each a JSON object, and prints a line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the cases, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        bad_lines = 0
        for number, text in _cases_in(file):
            try:
                verdict = judge(case_files.parse(text, number))
            except BadCase as error:
                bad_lines += 1
                # A line on standard output too, so that answers still pair up with cases.
                verdict = {"error": f"line {number}: {error}"}
                self.stderr.write(verdict["error"])
            self.stdout.write(json.dumps(verdict))
            self.stdout.flush()
        if bad_lines:
            raise CommandError(f"{bad_lines} line(s) could not be judged.")


def _cases_in(file: str) -> Iterator[tuple[int, str]]:
    try:
        with cast("BufferedReader", sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            yield from case_files.split(source)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise CommandError(f"Cannot read {file}: it is not UTF-8 or UTF-16 text.") from None
