"""From a file's bytes to a record of the right shape, or to the reason why not."""

import codecs
import json
import re
from collections import Counter
from types import NoneType
from typing import Any

from economy.tariffs import TARIFFS
from gameplay.engine import Rules
from gameplay.engine.clocks import LENGTHS
from gameplay.engine.steps import check_seat_count
from gameplay.verify.record import FORMAT, KIND, Record

MAX_BYTES = 32 * 2**20
LONGEST_QUOTE = 80

CLOCKS_SHAPE: dict[str, Any] = dict.fromkeys(LENGTHS, (int, NoneType))
# A dict is an object with just these fields, a list holds any number of its one item, a tuple is a choice.
SHAPE = {
    "kind": str,
    "format": int,
    "match": int,
    "mode": str,
    "for_gold": bool,
    "rules": [str],
    "clocks": CLOCKS_SHAPE,
    "seed_hash": str,
    "seed": str,
    "seats": [{"name": str, "bot": bool}],
    "steps": [
        {"version": int, "at": int, "seat": (int, NoneType), "command": (dict, NoneType), "events": [dict]}
    ],
    "result": [{"rank": int, "points": int, "score": int}],
    "checksum": str,
}
# Files of the first release have neither.
PRICE_SHAPE = {"entry": int, "tariff": int}
TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


class Unreadable(Exception):
    pass


def read(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"This is not a match file: it is larger than {MAX_BYTES // 2**20} MiB.")
    record = _parse(_decode(data))
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise Unreadable(f'This is JSON, but not a match file: it lacks "kind": "{KIND}".')
    if (version := record.get("format", FORMAT)) != FORMAT:
        raise Unreadable(f"The file has format {quote(version)}, and this program reads format {FORMAT}.")
    _check_shape(record, _shape_of(record), "")
    _check_settings(record)
    return record


def quote(value: object) -> str:
    """A value from the file, short and with nothing that a terminal would obey."""
    if isinstance(value, list | dict):
        return TYPE_NAMES[type(value)]
    text = json.dumps(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        # Incremental, so that a file cut within a character is reported as cut off.
        return codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError:
        if data.lstrip().startswith(b"{"):
            raise _damaged("it is not all UTF-8 text. Download it again, or save it as UTF-8") from None
        raise Unreadable(
            "This is not a match file: it is not text. If it is an archive, unpack it."
        ) from None


def _parse(text: str) -> object:
    start = text.lstrip()[:1]
    if not start:
        raise Unreadable("The file is empty.")
    if start == "<":
        raise Unreadable("This is a web page or XML, not a match file. Download it from the result page.")
    if start not in "{[":
        raise Unreadable("This is not a match file: it does not begin with a JSON object.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if error.msg == "Extra data":
            raise _damaged(f"more text follows the end of the JSON, at {where}") from None
        if _ends_early(text, error):
            raise Unreadable(f"The file is cut off at {where}. Download it again.") from None
        raise _damaged(f"it is not valid JSON at {where} ({error.msg})") from None
    except RecursionError:
        raise _damaged("its JSON is nested too deeply") from None
    except ValueError:
        raise _damaged("it holds a number with too many digits") from None


def _ends_early(text: str, error: json.JSONDecodeError) -> bool:
    """Whether the parser stopped at the end of the text, or in a last word or string."""
    return re.fullmatch(r'"(?:[^"\\]|\\.)*+\\?|[-\\\w]*', text[error.pos :].rstrip()) is not None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers disagree on which of the two counts, so a person could be shown what was never checked.
    if len(fields := dict(pairs)) < len(pairs):
        [(repeated, _times)] = Counter(name for name, _value in pairs).most_common(1)
        raise _damaged(f"an object has the field {quote(repeated)} twice")
    return fields


def _shape_of(record: Record) -> dict[str, Any]:
    shape = SHAPE | PRICE_SHAPE if record.keys() & PRICE_SHAPE else SHAPE
    if isinstance(record.get("clocks"), dict) and "untimed" in record["clocks"]:
        return shape | {"clocks": CLOCKS_SHAPE | {"untimed": [int]}}
    return shape


def _check_shape(value: Any, shape: Any, path: str) -> None:
    allowed = shape if isinstance(shape, tuple) else (shape if isinstance(shape, type) else type(shape),)
    if type(value) not in allowed:
        raise _damaged(
            f"{path} should be {' or '.join(map(TYPE_NAMES.__getitem__, allowed))}, not {quote(value)}"
        )
    if isinstance(shape, list):
        for place, item in enumerate(value):
            _check_shape(item, shape[0], f"{path}[{place}]")
    elif isinstance(shape, dict):
        for field in shape:
            inner = f"{path}.{field}".removeprefix(".")
            if field not in value:
                raise _damaged(f"{inner} is missing")
            _check_shape(value[field], shape[field], inner)
        if unknown := value.keys() - shape.keys():
            raise _damaged(f"{path or 'it'} has the unknown field {quote(min(unknown))}")


def _check_settings(record: Record) -> None:
    for field in ("seed", "seed_hash"):
        if not re.fullmatch("[0-9a-f]{64}", record[field]):
            raise _damaged(f"{field} should be 64 lower-case hexadecimal digits")
    if unknown := set(record["rules"]) - set(Rules._fields):
        raise _damaged(f"{quote(min(unknown))} is not a rule")
    if (number := record.get("tariff", 1)) not in TARIFFS:
        raise Unreadable(
            f"The file has tariff {quote(number)}, which this program does not know. Upgrade it."
        )
    for name in LENGTHS:
        if not 0 <= (record["clocks"][name] or 0) < 2**31:
            raise _damaged(f"clocks.{name} is out of range")
    try:
        check_seat_count(len(record["seats"]), Rules.named(record["rules"]))
    except ValueError as problem:
        raise _damaged(f"{problem}, and it lists {len(record['seats'])}") from None


def _damaged(cause: str) -> Unreadable:
    return Unreadable(f"The file is damaged: {cause}.")
