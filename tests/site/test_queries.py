"""What the main pages ask of the database. A figure may fall; one that rises needs a reason."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.social import friends
from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay import tasks
from tests.rooms.scenes import open_room

pytestmark = pytest.mark.django_db

MOST_QUERIES = {
    "/": 19,
    "/gold/": 11,
    "/rankings/": 11,
    "/rankings/?by=gold": 8,
    "/shop/": 9,
    "/shop/try/back-mask/": 9,
    "/missions/": 8,
    "/friends/": 11,
    "/settings/": 10,
    "/players/jun/": 17,
    "{result}": 11,
    "{room}": 17,
    "{table}": 10,
}


def test_no_page_asks_more_than_it_did_or_puts_a_question_twice():
    mina, jun, *others = map(member, ("mina", "jun", "bo", "ali"))
    friends.request(user=mina, other=jun)
    friends.accept(user=jun, other=mina)
    result = tables.play_to_the_end(tables.deal(mina, jun, *others, mode="classic"))
    tasks.wrap_up()
    client = client_of(mina)
    leads_to = {
        "{result}": result.get_absolute_url,
        "{room}": lambda: open_room(mina, jun, *others).get_absolute_url(),
        "{table}": lambda: tables.deal(mina, jun, *others, mode="classic").get_absolute_url(),
    }
    for page, most in MOST_QUERIES.items():
        path = leads_to[page]() if page in leads_to else page
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        asked = [query["sql"] for query in queries]
        assert len(set(asked)) == len(asked) <= most, page
