"""Writers in one process wait in line, rather than poll SQLite's lock."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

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
