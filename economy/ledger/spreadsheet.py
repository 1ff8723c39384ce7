"""A gold history as CSV."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.utils.timezone import get_default_timezone

from core import spreadsheets
from economy.ledger.history import History

COLUMNS = ("time", "player", "kind", "match", "amount", "balance", "reason")
LINES_PER_CHUNK = 1000


def chunks(history: History, *, player: str) -> Iterator[bytes]:
    """Each chunk is one short query, so that a slow download holds nothing open in the database."""
    yield spreadsheets.heading(COLUMNS)
    zone = get_default_timezone()
    line = None
    while transfers := history.older_than(line, count=LINES_PER_CHUNK):
        line = transfers[-1].line
        yield spreadsheets.lines(
            (
                f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                player,
                entry.kind,
                entry.pot_id,
                entry.amount,
                entry.balance,
                entry.reason,
            )
            for entry in transfers
        )


async def one_at_a_time(source: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before it sent the first byte."""
    while chunk := await sync_to_async(lambda: next(source, b""))():
        yield chunk
