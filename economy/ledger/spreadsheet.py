"""A gold history as CSV."""

import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.utils.timezone import get_default_timezone

from economy.ledger.history import History

COLUMNS = ("time", "player", "kind", "match", "amount", "balance", "reason")
LINES_PER_CHUNK = 1000

# Where a spreadsheet would start a formula: at a cell's start, or after a mark that some of them split at.
FORMULA = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")


def chunks(history: History, *, player: str) -> Iterator[bytes]:
    """Each chunk is one short query, so that a slow download holds nothing open in the database."""
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    yield codecs.BOM_UTF8 + _encode([COLUMNS])
    zone = get_default_timezone()
    line = None
    while transfers := history.older_than(line, count=LINES_PER_CHUNK):
        line = transfers[-1].line
        yield _encode(
            (
                f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                as_text(player),
                entry.kind,
                entry.pot_id,
                entry.amount,
                entry.balance,
                as_text(entry.reason),
            )
            for entry in transfers
        )


async def one_at_a_time(source: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before it sent the first byte."""
    while chunk := await sync_to_async(lambda: next(source, b""))():
        yield chunk


def as_text(cell: str) -> str:
    return FORMULA.sub(r"\1'", cell)


def _encode(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
