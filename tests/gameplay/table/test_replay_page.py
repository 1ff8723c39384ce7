import re

import pytest
from django.test import Client
from django.urls import reverse

from bench.harness import tables
from bench.harness.people import client_of, member
from bench.harness.random_matches import lineup
from gameplay.engine import Command
from gameplay.matches import store
from gameplay.replay.advice import advice_context
from gameplay.replay.moments import Advice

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


def test_a_moment_comes_as_fragments_with_advice_at_your_own_decisions(mina):
    match = tables.play_to_the_end(tables.deal(mina, "easy", mode="duel"))
    client, advised = client_of(mina), set()
    for moment in range(min(12, match.version)):
        text = client.get(address(match), {"at": moment}, headers={"HX-Request": "true"}).text
        assert "<html" not in text
        assert f'data-version="{moment}"' in text
        advised.add((re.search(r'data-turn="(\d)"', text)[1], "The hard bot’s move" in text))
    assert advised <= {("0", True), ("1", False)}
    assert ("0", True) in advised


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


def test_advice_names_the_colour_and_the_target():
    advice = Advice(Command("play", "wild", "blue"), Command("play", "red-7", target=1), by_autopilot=False)
    assert advice_context(advice, lineup(2)) == {
        "suggested": "Wild, choosing Blue",
        "made": "Red 7, swapping with Player 1",
        "by_autopilot": False,
        "same": False,
    }
