"""Splits a file for the referee into its cases, whether each takes one line or many."""

import json
import re
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper

from gameplay import json_input
from gameplay.referee import BadCase

# Files that were joined have a byte-order mark each.
_CASE_START = re.compile(r"[^\s\ufeff]")
_LINE_END = re.compile(r"$", re.MULTILINE)
# Broken JSON has no end of its own. It runs up to a line that does not look like more of it.
_BROKEN_END = re.compile(r'\n(?=[^\s"}\]])|\Z')


def split(data: bytes) -> Iterator[tuple[int, str]]:
    """Each case's first line and its text."""
    # As `json.loads` would decode it, but a byte that is no text spoils only its own case.
    text = TextIOWrapper(BytesIO(data), json.detect_encoding(data), "surrogateescape").read()
    line, start, end = 1, 0, 0
    while first := _CASE_START.search(text, end):
        line += text.count("\n", start, first.start())
        start = first.start()
        try:
            last = _LINE_END.search(text, json.JSONDecoder().raw_decode(text, start)[1])
        except json_input.ERRORS:
            last = _BROKEN_END.search(text, start)
        assert last
        end = last.start()
        yield line, text[start:end]


def parse(text: str, first_line: int) -> object:
    try:
        # Encoding it finds any bytes that were no text.
        return json.loads(text.encode().decode())
    except json_input.ERRORS as error:
        if isinstance(error, json.JSONDecodeError):
            error.lineno += first_line - 1
        raise BadCase(json_input.cause_of(error)) from None
