"""What the referee and `verify` share: a strict schema, and words for why a user's JSON was not taken."""

import json

from pydantic import BaseModel, ConfigDict, ValidationError

LONGEST_QUOTE = 80
# What `json.loads` and a schema raise.
ERRORS = (ValueError, RecursionError)


class StrictModel(BaseModel):
    model_config = ConfigDict(strict=True)


def quote(value: object) -> str:
    """A value from the file, short and with nothing that a terminal would obey."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def cause_of(error: Exception) -> str:
    match error:
        case UnicodeError():
            return "not UTF-8 or UTF-16 text"
        case json.JSONDecodeError(msg=message, doc=text, pos=place):
            found = quote(text[place : place + 15]) if text[place:] else "the end"
            return f"not JSON at line {error.lineno}, column {error.colno} ({message}: found {found})"
        case RecursionError():
            return "nested too deeply"
        case ValidationError():
            first = error.errors()[0]
            path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
            field = quote(path.removeprefix("."))
            if first["type"] == "missing":
                return f"{field} is missing"
            # The library's words for this one name a class of ours.
            message = "Input should be an object" if first["type"] == "model_type" else first["msg"]
            return f"{field} is {quote(first['input'])} ({message})"
    return str(error).partition(";")[0]
