"""Splits a file for the referee into its cases, whether each takes one line or many."""

import json
import re
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper

from gameplay.referee import BadCase

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_UNDECODED = re.compile("[\udc80-\udcff]")


def split(source: BufferedReader) -> Iterator[tuple[int, str]]:
    """Each case's first line and its text. It comes as soon as it is whole: a pipe may stay open."""
    encoding = json.detect_encoding(source.peek(4)[:4])
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    start, depth = 0, 0
    held: list[str] = []
    for number, marked in enumerate(TextIOWrapper(source, encoding, errors), 1):
        line = marked.removeprefix("\ufeff")
        # So that a case which was cut short does not swallow the one-line cases after it.
        if held and line.startswith("{") and line.strip() != "{":
            yield start, "".join(held)
            held = []
        if not held:
            start, depth = number, 0
        if held or line.strip():
            held.append(line)
            bare = _STRING.sub("", line)
            depth += sum(map(bare.count, "{[")) - sum(map(bare.count, "}]"))
            if depth <= 0:
                yield start, "".join(held)
                held = []
    if held:
        yield start, "".join(held)


def parse(text: str) -> object:
    if _UNDECODED.search(text):
        raise BadCase("not UTF-8 or UTF-16 text")
    try:
        return json.loads(text)
    except RecursionError:
        raise BadCase("nested too deeply") from None
    except ValueError as error:
        raise BadCase(f"not JSON ({getattr(error, 'msg', 'a number is too long')})") from None
