"""Queries that are built once and run often.

The ORM takes about ten times as long to build a simple query as the database takes to run it. For the few
that nearly every page or payout asks, the SQL is kept. An answer is kept only within `remembering`.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row", bound=Model)
Values = Sequence[Any]

_answers: ContextVar[dict[Values, list[Values]] | None] = ContextVar("answers", default=None)


class Blank(Expression):
    """Stands for an argument while the query is built."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Compiled(NamedTuple):
    # The SQL between the slots, each of which is a Blank or a fixed value.
    pieces: list[str]
    slots: Values
    load: Callable[[list[Values]], list[Any]]


class Prepared(Generic[Row]):
    """Decorates a function that builds a QuerySet from its arguments, and returns the rows as a list.

    A list or a set fills an `__in`, which must not be negated. Use `attach` instead of `select_related`.
    """

    def __init__(self, build: Callable[..., QuerySet[Row]]) -> None:
        self._build = build

    def __call__(self, *arguments: object) -> list[Row]:
        (sql, *pieces), slots, load = self._compiled
        values: list[object] = []
        for slot, piece in zip(slots, pieces, strict=True):
            value = arguments[slot.position] if isinstance(slot, Blank) else slot
            several = (list(value) or [None]) if isinstance(value, list | set) else [value]
            sql += ", ".join(["%s"] * len(several)) + piece
            values += several
        answers, question = _answers.get(), (sql, *values)
        if answers is None:
            return load(_fetch(sql, values))
        if question not in answers:
            answers[question] = _fetch(sql, values)
        return load(answers[question])

    def first(self, *arguments: object) -> Row | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _compiled(self) -> Compiled:
        rows = self._build(*map(Blank, range(len(signature(self._build).parameters))))
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        names, converters = [each.target.attname for each in columns], compiler.get_converters(columns)

        # `raw()` would work out the names and the converters again for every answer.
        def load(answer: list[Values]) -> list[Row]:
            converted = compiler.apply_converters(answer, converters)
            return [rows.model.from_db(DEFAULT_DB_ALIAS, names, values) for values in converted]

        return Compiled(sql.split("%s"), slots, load)


@contextmanager
def remembering() -> Iterator[None]:
    """The same question gets the same answer, until this thread writes."""
    answers: dict[Values, list[Values]] = {}

    def forget_at_a_write(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith("SELECT"):
            answers.clear()
        return execute(sql, *rest)

    before = _answers.set(answers)
    try:
        with connection.execute_wrapper(forget_at_a_write):
            yield
    finally:
        _answers.reset(before)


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


def _fetch(sql: str, values: Values) -> list[Values]:
    with connection.cursor() as cursor:
        try:
            cursor.execute(sql, list(map(cursor.db.ops.adapt_unknown_value, values)))
        except OverflowError:
            # SQLite holds no such number.
            return []
        return list(cursor.fetchall())
