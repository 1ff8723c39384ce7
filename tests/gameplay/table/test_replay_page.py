import pytest
from django.test import Client
from django.urls import reverse

from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay.matches import store

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def mina():
    return member("mina")


def address(match):
    return reverse("replay", args=[match.pk])


def test_a_visitor_sees_every_hand_of_a_public_match_and_no_socket(mina):
    match = tables.play_to_the_end(tables.deal(mina, "easy", "easy", "easy", mode="classic"))
    page = Client().get(address(match)).text
    assert page.count('<i role="img"') == 4 * 7
    assert "data-feed" not in page


def test_a_moment_comes_as_fragments(mina):
    match = tables.play_to_the_end(tables.deal(mina, "easy", mode="duel"))
    text = client_of(mina).get(address(match), {"at": 3}, headers={"HX-Request": "true"}).text
    assert "<html" not in text
    assert 'data-version="3"' in text


def test_a_moment_that_there_was_not_is_not_found(mina):
    match = tables.play_to_the_end(tables.deal(mina, "easy", mode="duel"))
    assert Client().get(address(match), {"at": match.version}).status_code == 200
    for moment in (match.version + 1, -1, "x", "1.5", "\0", "9" * 5000):
        assert Client().get(address(match), {"at": moment}).status_code == 404


def test_a_live_match_has_no_replay_even_for_its_players(mina):
    match = tables.deal(mina, "easy", mode="duel")
    response = client_of(mina).get(address(match))
    assert response.status_code == 403
    assert store.load(match.pk).game.seed.hex() not in response.text


def test_the_replay_of_a_room_is_for_those_who_were_there(mina):
    match = tables.play_to_the_end(tables.deal(mina, "easy"))
    assert client_of(mina).get(address(match)).status_code == 200
    assert client_of(member("theo")).get(address(match)).status_code == 403
