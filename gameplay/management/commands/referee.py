import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gameplay.referee import BadCase, judge


class Command(BaseCommand):
    help = "Judges rule cases, one JSON object a line, and prints a line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the cases, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as lines:
                bad_lines = self._judge_all(lines)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        if bad_lines:
            raise CommandError(f"{bad_lines} line(s) could not be judged.")

    def _judge_all(self, lines: Iterable[bytes]) -> int:
        bad_lines = 0
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                verdict = judge(_parse(line))
            except BadCase as error:
                bad_lines += 1
                # A line on standard output too, so that answers still pair up with cases.
                verdict = {"error": f"line {number}: {error}"}
                self.stderr.write(verdict["error"])
            self.stdout.write(json.dumps(verdict))
        return bad_lines


def _parse(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadCase("not UTF-8 text") from None
    except RecursionError:
        raise BadCase("nested too deeply") from None
    except ValueError as error:
        raise BadCase(f"not JSON ({getattr(error, 'msg', 'a number is too long')})") from None
