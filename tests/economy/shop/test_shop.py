from collections import Counter
from functools import partial

import pytest
from django.contrib.staticfiles import finders

from accounts import personal_data
from accounts.identity import avatars, looks
from bench.harness.people import client_of, exported
from economy.ledger import books
from economy.models import Kind, Transfer
from economy.rewards import tallies
from economy.rewards.goals import Deed
from economy.shop import wardrobe
from economy.shop.catalogue import LOOKS, SHELVES
from tests.economy.matches import faults, set_balance
from tests.races import race


def buy(user, item):
    return client_of(user).post("/shop/buy/", {"item": item})


def wear(user, item, **more):
    response = client_of(user).post("/shop/wear/", {"item": item, **more})
    user.refresh_from_db()
    return response


def owned(user):
    return [item["id"] for item in client_of(user).get("/api/shop/").json()["items"] if item["owned"]]


def test_the_shop_sells_enough_of_each_kind_and_nothing_that_was_free(mina):
    items = client_of(mina).get("/api/shop/").json()["items"]
    assert Counter(item["id"].split("-")[0] for item in items) == {
        "back": 8,
        "table": 6,
        "avatar": 12,
        "emotes": 2,
    }
    assert items[0] == {"id": "back-candy", "price": 200, "owned": False}
    assert avatars.FOR_PEOPLE.keys().isdisjoint(looks.AVATARS)
    assert {(shelf, name) for shelf in SHELVES.values() for name in shelf.titles} == {
        (look.shelf, look.name) for look in LOOKS.values()
    }


def test_every_look_can_be_tried_on_and_has_its_pictures(mina):
    client = client_of(mina)
    for look in LOOKS.values():
        page = client.get(f"/shop/try/{look.id}/").text
        for picture in [look.picture, *dict(look.emotes)]:
            assert picture in page
            assert finders.find(picture.removeprefix("/static/"))
    mina.refresh_from_db()
    assert (books.balance(mina), wardrobe.outfit(mina)) == (500, {})


def test_a_second_tap_pays_nothing_more_and_the_look_is_worn(mina):
    assert [buy(mina, "back-candy").status_code for _tap in range(2)] == [302, 302]
    mina.refresh_from_db()
    assert (books.balance(mina), mina.card_back, owned(mina)) == (300, "candy", ["back-candy"])
    assert "Card backs: Candy" in client_of(mina).get("/gold/").text
    assert faults() == []


@pytest.mark.parametrize(("gold", "left"), [(254, 54), (253, 253), (0, 0)])
def test_a_purchase_never_leaves_less_than_three_entries(mina, gold, left):
    set_balance(mina, gold)
    response = buy(mina, "avatar-bee")
    assert books.balance(mina) == left
    if left == gold:
        for page in (response, client_of(mina).get("/shop/try/avatar-bee/")):
            assert f"You need {254 - gold} more gold." in page.text
        assert (response.status_code, owned(mina)) == (409, [])


@pytest.mark.parametrize(("item", "status"), [("avatar-wolf", 409), ("avatar-fox", 404), ("", 404)])
def test_what_is_not_for_sale_cannot_be_bought_or_worn(mina, item, status):
    before = mina.avatar
    assert (buy(mina, item).status_code, wear(mina, item).status_code) == (status, status)
    assert (books.balance(mina), mina.avatar) == (500, before)


def test_an_achievement_unlocks_its_look(mina):
    tallies.add_matches([tallies.MatchDeeds(1, {mina.pk: {Deed.BLUFF_CALLED: 9}}, None)])
    assert wear(mina, "back-mask").status_code == 409
    tallies.add_matches([tallies.MatchDeeds(2, {mina.pk: {Deed.BLUFF_CALLED: 1}}, None)])
    assert (wear(mina, "back-mask").status_code, mina.card_back) == (302, "mask")


def test_what_is_owned_can_be_changed_and_taken_off_for_nothing(mina):
    set_balance(mina, 1000)
    for item in ("back-candy", "back-waves", "avatar-bee"):
        buy(mina, item)
    wear(mina, "back-candy")
    wear(mina, "back-waves", off="on")
    assert mina.card_back == "candy"
    for item in ("back-candy", "avatar-bee"):
        wear(mina, item, off="on")
    assert (mina.card_back, mina.avatar, books.balance(mina)) == ("", "bee", 200)


def test_looks_are_exported_and_go_with_the_account(mina):
    buy(mina, "table-baize")
    mina.refresh_from_db()
    assert exported(mina)["looks"] == {"owned": ["table-baize"], "worn": ["table-baize"]}
    personal_data.delete_account(user=mina)
    mina.refresh_from_db()
    assert (mina.table_cloth, faults()) == ("", [])


@pytest.mark.parametrize(("gold", "price"), [(500, 199), (253, 200)])
def test_the_audit_finds_a_wrong_price_and_a_wallet_left_too_low(mina, gold, price):
    set_balance(mina, gold + 1)
    set_balance(mina, gold)
    books.post([Transfer(key="purchase:x", kind=Kind.PURCHASE, amount=-price, wallet=books.wallet_of(mina))])
    assert faults() == [f"Transfer purchase:x moves {-price} gold, which no rule allows."]


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_pay_once_each_and_keep_the_floor(mina):
    wanted = ["back-candy", "table-baize", "avatar-bee"] * 2
    race(*[partial(wardrobe.buy, user=mina, look=LOOKS[each]) for each in wanted])
    assert (books.balance(mina), len(owned(mina)), faults()) == (100, 2, [])
