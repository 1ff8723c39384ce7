"""Splits a file for the referee into its cases, whether each takes one line or many."""

import json
import re
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from itertools import chain

from gameplay import json_input
from gameplay.referee import BadCase

# Files that were joined have a byte-order mark each.
_CASE_START = re.compile(r"[^\s\ufeff]")
_LINE_END = re.compile(r"$", re.MULTILINE)
# Broken JSON has no end of its own. It runs up to a line that does not look like more of it.
_BROKEN_END = re.compile(r'\n(?=[^\s"}\]])|\Z')


def split(source: BufferedReader) -> Iterator[tuple[int, str]]:
    """Each case's first line and its text, as soon as it is whole: a pipe may stay open."""
    # As `json.loads` would decode it, but a byte that is no text spoils only its own case.
    lines = TextIOWrapper(source, json.detect_encoding(source.peek(4)), "surrogateescape")
    number, text = 1, ""
    for line in chain(lines, [""]):
        text += line
        done = 0
        while first := _CASE_START.search(text, done):
            # Trying at each line of a long case would take quadratic time.
            if line and first[0] in "{[" and not line.rstrip().endswith(("}", "]")):
                break
            if (end := _end_of(text, first.start(), is_all=not line)) == len(text) and line:
                break
            yield number + text.count("\n", done, first.start()), text[first.start() : end]
            number, done = number + text.count("\n", done, end), end
        text = text[done:]


def _end_of(text: str, start: int, *, is_all: bool) -> int:
    try:
        last = _LINE_END.search(text, json.JSONDecoder().raw_decode(text, start)[1])
    except json_input.ERRORS as error:
        may_go_on = not is_all and getattr(error, "pos", 0) == len(text)
        last = None if may_go_on else _BROKEN_END.search(text, start)
    return last.start() if last else len(text)


def parse(text: str, first_line: int) -> object:
    try:
        # Encoding it finds any bytes that were no text.
        return json.loads(text.encode().decode())
    except json_input.ERRORS as error:
        if isinstance(error, json.JSONDecodeError):
            error.lineno += first_line - 1
        raise BadCase(json_input.cause_of(error)) from None
