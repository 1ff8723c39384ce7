from contextlib import contextmanager

from django.db import connection
from django.test.utils import CaptureQueriesContext


@contextmanager
def own_queries(expected, *, in_all=20):
    """Pins the queries on this app's tables, and bounds the rest, which the page's frame makes."""
    with CaptureQueriesContext(connection) as captured:
        yield
    own = [query["sql"] for query in captured if '"economy_' in query["sql"]]
    assert len(own) == expected, "\n".join(own)
    assert len(captured) <= in_all
