from collections.abc import Iterator
from typing import Any, TypeVar

from django.db import InterfaceError, InternalError, OperationalError
from django.db.models import Model, QuerySet

# The database is away, locked, full or read-only. Unlike a fault of ours, that passes, and the work can be
# tried again.
DATABASE_TROUBLE = (OperationalError, InterfaceError, InternalError)

SPAN_ROWS = 500
# The first and the last of some primary keys.
Span = tuple[int, int]
Row = TypeVar("Row", bound=Model)


def one_or_none(rows: QuerySet[Row]) -> Row | None:
    """Where there is one at most. `first` would sort them, which takes a third of the time to build."""
    return next(iter(rows.order_by()), None)


def spans(rows: QuerySet[Any]) -> Iterator[Span]:
    """For going through a large table in short queries."""
    rest = keys = rows.order_by("pk").values_list("pk", flat=True)
    while portion := list(rest[:SPAN_ROWS]):
        yield portion[0], portion[-1]
        rest = keys.filter(pk__gt=portion[-1])


def delete_some(rows: QuerySet[Any]) -> None:
    """For a sweep, which comes back for the rest."""
    # On SQLite even a DELETE of nothing would wait for the writers' lock.
    if keys := list(rows.order_by().values_list("pk", flat=True)[:SPAN_ROWS]):
        rows.filter(pk__in=keys).delete()
