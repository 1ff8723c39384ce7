"""Queries that must stay on their index. PostgreSQL plans by the size of a table, so only SQLite is asked."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench.harness.people import member
from gameplay import careers


def test_a_profiles_record_reads_one_index_and_sorts_nothing(db):
    player = member("mina")
    with CaptureQueriesContext(connection) as queries:
        careers.by_mode(player)
    (query,) = queries
    (step,) = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
    assert "COVERING INDEX seat_record" in step[-1]
