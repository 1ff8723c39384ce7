"""Queries that are built once and run often.

The ORM takes about ten times as long to build a simple query as the database takes to run it. For the few
that nearly every page asks, the SQL is kept and run with `raw()`. No answer is ever kept.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Blank(Expression):
    """Stands for an argument while the query is built."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that builds a QuerySet from its arguments, and returns the rows as a list.

    A list or a set fills an `__in`, which must not be negated. Use `attach` instead of `select_related`.
    """

    def __init__(self, build: Callable[..., QuerySet[Row]]) -> None:
        self._build = build

    def __call__(self, *arguments: object) -> list[Row]:
        model, (sql, *pieces), slots = self._compiled
        values: list[object] = []
        for slot, piece in zip(slots, pieces, strict=True):
            value = arguments[slot.position] if isinstance(slot, Blank) else slot
            several = (list(value) or [None]) if isinstance(value, list | set) else [value]
            sql += ", ".join(["%s"] * len(several)) + piece
            values += several
        try:
            return list(model._default_manager.raw(sql, values))
        except OverflowError:
            # SQLite holds no such number.
            return []

    def first(self, *arguments: object) -> Row | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _compiled(self) -> tuple[type[Row], list[str], Sequence[object]]:
        rows = self._build(*map(Blank, range(len(signature(self._build).parameters))))
        sql, slots = rows.query.sql_with_params()
        return rows.model, sql.split("%s"), slots


def by_id(model: type[Row], ids: Collection[object]) -> dict[Any, Row]:
    """As `in_bulk`."""
    return {row.pk: row for row in _by_id(model)(set(ids))} if ids else {}


def get(model: type[Row], pk: object) -> Row | None:
    row: Row | None = _by_id(model).first([pk])
    return row


def attach(rows: list[Row], *foreign_keys: str) -> list[Row]:
    """As `prefetch_related`."""
    for name in foreign_keys if rows else ():
        field: Any = rows[0]._meta.get_field(name)
        related = by_id(field.related_model, {getattr(row, field.attname) for row in rows} - {None})
        for row in rows:
            if found := related.get(getattr(row, field.attname)):
                setattr(row, name, found)
    return rows


@cache
def _by_id(model: type[Model]) -> Prepared[Any]:
    return Prepared(lambda ids: model._default_manager.filter(pk__in=ids).order_by())
