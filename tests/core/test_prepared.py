from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, member
from core import prepared
from core.prepared import Prepared
from gameplay.deeds import counting
from gameplay.models import Match, Seat

pytestmark = pytest.mark.django_db


def members(names, before):
    return User.objects.filter(username__in=names, date_joined__lt=before, username__contains="n").order_by(
        "pk"
    )


@pytest.mark.parametrize("names", [["mina"], ["jun", "mina", "bo"], [], ["%s", "'; --", "mina"]])
@pytest.mark.parametrize("days", [-5000, 5000])
def test_it_answers_as_the_orm_does(names, days):
    for name in ("mina", "jun", "bo"):
        member(name)
    before = timezone.now() + timedelta(days=days)
    rows = [
        [vars(user) | {"_state": None} for user in ask(names, before)] for ask in (Prepared(members), members)
    ]
    assert rows[0] == rows[1]


def test_it_is_built_once_and_keeps_no_answer():
    built = []
    named = Prepared(lambda name: built.append(name) or User.objects.filter(username=name))
    assert named.first("mina") is None
    mina = member("mina")
    assert (named.first("mina"), len(built)) == (mina, 1)


def test_a_number_too_large_for_the_database_finds_nothing():
    assert prepared.get(Match, 10**30) is None


def test_related_rows_cost_one_query_for_all(django_assert_num_queries):
    mina, jun = member("mina"), member("jun")
    tables.deal(mina, "easy", jun)
    seats = list(Seat.objects.all())
    with django_assert_num_queries(1):
        assert [seat.user for seat in prepared.attach(seats, "user")] == [mina, None, jun]


def test_an_expired_session_logs_nobody_in():
    client = client_of(member("mina"))
    assert client.get("/api/me/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/api/me/").status_code == 401


def test_while_remembering_a_question_is_put_once_until_something_is_written(django_assert_num_queries):
    mina = member("mina")
    with prepared.remembering():
        with django_assert_num_queries(1):
            prepared.get(User, mina.pk).avatar = "changed, but not saved"
            assert prepared.get(User, mina.pk).avatar == mina.avatar
        User.objects.update(avatar="robot")
        assert prepared.get(User, mina.pk).avatar == "robot"
    with django_assert_num_queries(1):
        prepared.get(User, mina.pk)


def test_no_page_puts_the_same_question_twice():
    mina = member("mina")
    match = tables.deal(mina, member("jun"), mode="duel")
    tables.play_to_the_end(match)
    counting.sweep()
    client = client_of(mina)
    for path in ("/", "/gold/", "/rankings/", "/shop/", "/missions/", match.get_absolute_url()):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        asked = [query["sql"] for query in queries]
        assert len(asked) == len(set(asked)), path
