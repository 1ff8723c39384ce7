"""Each reward has its moment, once."""

import pytest

from bench.harness.people import client_of, exported
from economy.models import MOST_BOOSTS, Standing, Wallet
from tests.economy.matches import play
from tests.economy.test_fragments import rating_news

MOMENT = "data-celebration"


def reach_the_top_of_silver(user, matches):
    for _match in range(matches):
        play(user, None)
    Standing.objects.update(rating=1049, mu=25 + 49 / 40)


@pytest.mark.parametrize("boosts", [0, MOST_BOOSTS])
def test_the_gift_promises_a_boost_only_if_one_came(mina, boosts):
    Wallet.objects.update(boosts=boosts)
    page = client_of(mina).post("/gold/gift/", headers={"HX-Request": "true", "HX-Target": "gift-card"}).text
    assert MOMENT in page and "+54" in page
    assert ("And a boost!" in page) == (boosts == 0)
    assert MOMENT not in client_of(mina).get("/").text


def test_a_gift_that_pays_for_a_waiting_match_is_only_mentioned(mina):
    page = client_of(mina).post("/gold/gift/", headers={"HX-Request": "true", "HX-Target": "gift"}).text
    assert MOMENT not in page and "Here is your daily gift: 54 gold." in page


def test_a_purchase_is_shown_once_and_not_to_a_shelf_that_redraws_itself(mina):
    client = client_of(mina)
    shelf = client.post("/shop/buy/", {"item": "avatar-otter"}).url
    assert MOMENT not in client.get(shelf, headers={"HX-Request": "true"}).text
    assert [MOMENT in client.get(shelf).text for _visit in range(2)] == [True, False]


@pytest.mark.parametrize(("matches", "words"), [(9, "You are placed! Jade"), (10, "You have moved up! Jade")])
def test_a_league_is_celebrated_once(mina, matches, words):
    reach_the_top_of_silver(mina, matches)
    match = play(mina, None)
    assert [words in rating_news(mina, match) for _visit in range(2)] == [True, False]
    assert exported(mina)["celebrated_matches"] == [match]
    assert "Tap to go on" not in rating_news(mina, play(mina, None))


def test_a_league_that_is_old_news_is_not_celebrated(mina):
    reach_the_top_of_silver(mina, 10)
    promotion, _next = play(mina, None), play(mina, None)
    news = rating_news(mina, promotion)
    assert "You have moved up to the" in news and "Tap to go on" not in news
