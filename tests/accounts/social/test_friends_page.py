"""An open friends page is sent what has changed, however many friends there are."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Relationship, User
from accounts.social import friends, presence
from bench.harness.people import client_of, member

AS_THE_PAGE = {"HX-Request": "true", "HX-Target": "friend-lists"}


def with_friends(count):
    user, names = member(f"mina{count}"), [f"pupil{count}-{number:04}" for number in range(count)]
    crowd = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    Relationship.objects.bulk_create(Relationship(user=user, other=each, kind="friend") for each in crowd)
    client = client_of(user)
    return user, client, crowd, re.findall(r'name="shown" value="([^"]+)"', client.get("/friends/").text)


@pytest.mark.django_db
@pytest.mark.parametrize("count", [16, 160, 1000])
def test_a_friend_who_comes_is_one_row_at_the_top(count):
    _mina, client, crowd, shown = with_friends(count)
    assert client.get("/friends/", {"shown": shown}, headers=AS_THE_PAGE).text == ""
    presence.set_match(user_ids=[crowd[-1].pk], watch_url=None, playing=True)
    with CaptureQueriesContext(connection) as queries:
        update = client.get("/friends/", {"shown": shown}, headers=AS_THE_PAGE)
    assert update["HX-Reswap"] == "none" and len(update.content) < 3000 and len(queries) <= 8
    assert update.text.count("<li") == update.text.count('"delete"') == 1
    assert "afterbegin:#friend-rows" in update.text and crowd[-1].name in update.text


@pytest.mark.django_db
def test_a_new_request_draws_the_lists_again_with_plain_links_to_further_pages():
    mina, client, _crowd, shown = with_friends(51)
    friends.request(user=member("asker"), other=mina)
    update = client.get("/friends/", {"shown": shown}, headers=AS_THE_PAGE)
    assert "HX-Reswap" not in update and "asker" in update.text and 'href="?friends=2#friends"' in update.text


@pytest.mark.django_db
def test_what_a_page_says_it_shows_is_not_taken_for_markup():
    _mina, client, _crowd, shown = with_friends(1)
    assert "<b>" not in client.get("/friends/", {"shown": [*shown, '"><b>:1']}, headers=AS_THE_PAGE).text
