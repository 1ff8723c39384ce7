"""Writers in one process wait in line, rather than poll SQLite's lock."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from config.models import WriteProbe
from config.sqlite import base

pytestmark = pytest.mark.django_db(transaction=True)


class Line:
    """A lock that tells when someone has to wait for it."""

    def __init__(self):
        self.lock, self.someone_waits = threading.Lock(), threading.Event()
        self.release = self.lock.release

    def acquire(self, timeout):
        if self.lock.locked():
            self.someone_waits.set()
        return self.lock.acquire(timeout=30)


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setitem(base._lines, connection.settings_dict["NAME"], Line())
    return base._lines[connection.settings_dict["NAME"]]


def write_without_polling():
    try:
        connection.cursor().execute("PRAGMA busy_timeout = 0")
        WriteProbe.objects.create()
    finally:
        connection.close()


def test_a_second_writer_waits_for_the_first_without_trying_the_database(line):
    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            WriteProbe.objects.create()
            second = pool.submit(write_without_polling)
            assert line.someone_waits.wait(30)
        second.result()
    assert (WriteProbe.objects.count(), line.lock.locked()) == (2, False)


def test_a_failed_write_and_a_rollback_both_leave_the_line(line):
    probe = WriteProbe.objects.create()
    with pytest.raises(IntegrityError):
        WriteProbe.objects.create(pk=probe.pk)
    assert not line.lock.locked()
    with pytest.raises(IntegrityError), transaction.atomic():
        WriteProbe.objects.create(pk=probe.pk)
    assert not line.lock.locked()


def test_a_writer_that_gives_up_leaves_no_open_cursor_for_another_thread_to_collect():
    cursors = []

    def note_cursor(execute, sql, params, many, context):
        cursors.append(context["cursor"])
        return execute(sql, params, many, context)

    def give_up():
        with closing(connection):
            connection.cursor().execute("PRAGMA busy_timeout = 0")
            with (
                connection.execute_wrapper(note_cursor),
                pytest.raises(OperationalError),
                transaction.atomic(),
            ):
                pass
            with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
                cursors[0].cursor.fetchone()

    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as holder, ThreadPoolExecutor() as pool:
        holder.execute("BEGIN IMMEDIATE")
        pool.submit(give_up).result()
