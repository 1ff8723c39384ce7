"""What takes an open page from the parts that it shows to the parts as they are."""

import zlib
from typing import NamedTuple

from core import rows
from rooms.display.drawing import Part, Rows

# These may hold a countdown, which is drawn differently each second though the page keeps it right.
TIMED = ("action", "next")


class Shown(NamedTuple):
    """What a page shows."""

    parts: dict[str, Part]
    version: int = -1
    newest_line: int = 0
    match_id: int | None = None


class Update(NamedTuple):
    html: str
    shown: Shown


def between(shown: dict[str, Part], parts: dict[str, Part]) -> str:
    return "".join(_update(f"room-{name}", shown.get(name), part) for name, part in parts.items())


def mark(version: int, parts: dict[str, Part]) -> str:
    """A screen hands this to its feed, which so learns whether the screen is still true.

    The version is not enough, since chat and the clock change what is drawn. Nor is the sum: a socket that
    opens again brings the first mark, though the screen may have changed since, and the room changed back.
    """
    html = "".join(map(str, untimed(parts).values()))
    return f"{version}-{zlib.crc32(html.encode()):x}"


def untimed(parts: dict[str, Part]) -> dict[str, Part]:
    return {name: part for name, part in parts.items() if name not in TIMED}


def _update(element: str, shown: Part | None, part: Part) -> str:
    if shown is part:
        return ""
    if isinstance(shown, Rows) and isinstance(part, Rows):
        return rows.swaps(element, shown, part, part.__getitem__)
    return "" if shown == part else f'<div id="{element}" hx-swap-oob="innerHTML">{part}</div>'
