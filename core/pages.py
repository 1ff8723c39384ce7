"""A long list, a page at a time. templates/parts/pager.html leads to the others."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

ROWS = 50


@dataclass(frozen=True)
class ListPage:
    rows: list[Any]
    total: int
    number: int
    last: int
    # Links, where there is such a page.
    previous: str
    next: str


def page_of(request: HttpRequest, rows: QuerySet[Any, Any], name: str = "page") -> ListPage:
    """One screen may have several lists. `name` is this one's in the query string, and its element's id."""
    # Most lists are short, and need no count.
    first = list(rows[: ROWS + 1])
    page = Paginator(first if len(first) <= ROWS else rows, ROWS).get_page(request.GET.get(name))
    return ListPage(
        rows=list(page),
        total=page.paginator.count,
        number=page.number,
        last=page.paginator.num_pages,
        previous=_link(request, name, page.number - 1) if page.has_previous() else "",
        next=_link(request, name, page.number + 1) if page.has_next() else "",
    )


def _link(request: HttpRequest, name: str, number: int) -> str:
    query = request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}#{name}"
