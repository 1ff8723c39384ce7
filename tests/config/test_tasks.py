import os
from types import SimpleNamespace

import pytest
from django.db import connection

from bench.harness import people
from config import tasks
from config.models import JobRun
from economy.models import Wallet

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _jobs_on_the_tests_database(monkeypatch):
    at_once = SimpleNamespace(Thread=lambda target, **_: SimpleNamespace(start=target))
    monkeypatch.setattr(tasks, "threading", at_once)
    server = (os.environ["DATABASE_URL"] or "sqlite:///").rpartition("/")[0]
    monkeypatch.setenv("DATABASE_URL", f"{server}/{connection.settings_dict['NAME']}")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")


def test_a_site_is_backed_up_unasked_once_anyone_is_in_it(settings):
    folder = settings.UNO_DATA_DIR / "backups"
    tasks.back_up()
    assert list(folder.glob("uno-*")) == []

    people.member("mina")
    tasks.back_up()

    assert len(list(folder.glob("uno-*.sqlite3"))) == 1
    assert JobRun.objects.get().succeeded_at


def test_a_backups_failure_is_told_and_not_tried_again_at_once(settings, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    settings.UNO_BACKUP_DIR = tmp_path / "file" / "backups"
    monkeypatch.setenv("UNO_BACKUP_DIR", str(settings.UNO_BACKUP_DIR))
    people.member("mina")
    tasks.back_up()
    tasks.back_up()

    trouble = f"Cannot write {settings.UNO_BACKUP_DIR}: Not a directory."
    assert [message.endswith(trouble) for message in caplog.messages] == [True]
    assert JobRun.objects.values_list("trouble", "succeeded_at").get() == (trouble, None)


def test_the_audit_asks_nothing_in_the_servers_process_and_a_failure_is_told_once(
    settings, caplog, django_assert_num_queries
):
    assert settings.CELERY_BEAT_SCHEDULE["audit"]["task"] == tasks.audit.name
    Wallet.objects.filter(user=people.member("mina")).update(balance=0)
    with django_assert_num_queries(0):
        tasks.audit()
        tasks.audit()

    assert [(each.levelname, "holds 0 gold" in each.message) for each in caplog.records] == [("ERROR", True)]
    assert "holds 0 gold" in JobRun.objects.get().trouble
