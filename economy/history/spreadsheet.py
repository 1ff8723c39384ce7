"""A gold history as CSV."""

from collections.abc import Iterator

from core import downloads, spreadsheets
from economy.history import words
from economy.history.reading import History

COLUMNS = ("time", "player", "kind", "match", "amount", "balance", "reason", "offset", "description")


def lines(history: History, *, player: str) -> Iterator[str]:
    """Each portion is one short query, so that a slow download holds nothing open in the database."""
    yield spreadsheets.heading(COLUMNS)
    line = None
    while transfers := history.older_than(line, count=downloads.ROWS_AT_ONCE):
        line = transfers[-1].line
        yield spreadsheets.lines(
            (
                f"{(at := entry.at.astimezone(history.zone)):%Y-%m-%d %H:%M:%S}",
                player,
                entry.kind,
                entry.pot_id,
                entry.amount,
                entry.balance,
                entry.reason,
                # A cell that starts with a sign would be a formula.
                f"UTC{at.isoformat()[-6:]}",
                " · ".join(filter(None, (entry.label, words.detail(entry)))),
            )
            for entry in transfers
        )
