"""A log-in lasts while it is used, and a guest's never ends without a word."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import tasks
from accounts.moderation import suspension
from bench.harness.people import client_of, guest
from tests.accounts.steps import log_in, logged_in

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60
WARNING = "who cannot log in again"


def let_pass(clock, days):
    # Django dates sessions by the system's clock.
    Session.objects.update(expire_date=F("expire_date") - timedelta(days))
    clock.advance(days * DAY)
    tasks.sweep()


@pytest.mark.parametrize("as_guest", [True, False])
def test_someone_who_comes_every_week_stays_logged_in(client, mina, clock, as_guest):
    if as_guest:
        client.post("/rooms/new/", {"name": "Bo"})
    else:
        log_in(client, "mina")
    user = logged_in(client)
    for _week in range(15):
        let_pass(clock, 7)
        cookie = client.get("/rules/").cookies["sessionid"]
        assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (90 * DAY, True, "Lax")
    assert user and logged_in(client) == user
    let_pass(clock, 90)
    assert logged_in(client) is None


def test_a_log_in_is_written_once_a_day_at_most(mina, clock):
    client = client_of(mina)
    let_pass(clock, 1.1)
    with CaptureQueriesContext(connection) as asked:
        answers = [client.get("/rules/") for _ in range(3)]
    assert sum(query["sql"].startswith("UPDATE") for query in asked) == 1
    assert ["sessionid" in answer.cookies for answer in answers] == [True, False, False]


def test_a_log_in_with_a_date_to_end_on_keeps_it(mina):
    session, end = (client := client_of(mina)).session, timezone.now() + timedelta(hours=1)
    session.set_expiry(end)
    session.save()
    client.get("/rules/")
    assert Session.objects.get().expire_date == end


def test_a_database_that_takes_no_writes_still_gives_the_page(mina, clock):
    def read_only(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError
        return execute(sql, *rest)

    client = client_of(mina)
    let_pass(clock, 7)
    with connection.execute_wrapper(read_only):
        answer = client.get("/rules/")
    assert (answer.status_code, "sessionid" in answer.cookies) == (200, False)


@pytest.mark.parametrize("signup", ["open", "invite", "closed"])
def test_every_page_that_would_end_a_guest_says_so(settings, signup):
    settings.UNO_SIGNUP, client = signup, client_of(bo := guest("Bo"))
    for page in ("/accounts/login/", "/accounts/logout/", "/admin/"):
        assert WARNING in client.get(page, follow=True).text
    suspension.suspend(user=bo)
    for page in ("/accounts/login/", "/accounts/inactive/"):
        assert WARNING in client.get(page).text


def test_an_expired_session_logs_nobody_in(mina):
    client = client_of(mina)
    assert client.get("/api/me/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/api/me/").status_code == 401
