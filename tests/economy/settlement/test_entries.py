import pytest

from accounts import signals
from accounts.models import User
from bench.harness.people import guest
from economy.ledger import books
from economy.models import Pot, Transfer
from economy.rewards import gifts
from economy.settlement import entries
from economy.settlement.entries import Payer
from tests.economy.matches import enter, faults, finish, play, set_balance


def boosts(user):
    return books.wallet_of(user).boosts


def test_a_new_member_gets_500_once(mina):
    signals.registered.send(User, user=mina)
    assert books.balance(mina) == 500


def test_a_guest_holds_nothing_and_cannot_enter(mina):
    visitor = guest("visitor")
    assert (books.balance(visitor), entries.shortfall([visitor]).users) == (0, [visitor])
    with pytest.raises(entries.NotEnoughGold):
        enter(mina, visitor)


def test_entries_are_taken_once_and_the_house_pays_for_its_bots(mina, joon):
    for _ in range(2):
        entries.collect(
            match_id=7, public=True, entrants=[Payer(mina), Payer(None), Payer(joon), Payer(None)]
        )
    assert (books.balance(mina), books.balance(joon)) == (482, 482)
    assert entries.open_pots() == {7: 72}


def test_exactly_18_gold_is_enough_and_a_retry_does_not_ask_for_more(mina):
    set_balance(mina, 18)
    assert entries.shortfall([mina]) is None
    for _ in range(2):
        entries.collect(match_id=7, public=True, entrants=[Payer(mina), Payer(None)])
    assert books.balance(mina) == 0


def test_nothing_is_taken_when_anyone_is_short_and_they_are_named(four):
    mina, joon, lei, _sora = four
    gifts.claim_gift(user=mina)
    set_balance(joon, 17)
    set_balance(lei, 0)
    with pytest.raises(entries.NotEnoughGold) as refused:
        enter(*four, boosts=[mina])
    assert (refused.value.reason, refused.value.users) == ("not_enough_gold", [joon, lei])
    assert "joon, lei" in refused.value.message
    assert (books.balance(mina), boosts(mina), Pot.objects.count()) == (554, 1, 0)


def test_a_boost_is_used_only_if_held_and_only_in_public(mina, joon):
    gifts.claim_gift(user=mina)
    enter(mina, joon, public=False, boosts=[mina])
    assert boosts(mina) == 1
    match_id = enter(mina, joon, boosts=[mina, joon])
    assert (boosts(mina), boosts(joon), Pot.objects.get(pk=match_id).boosted) == (0, 0, [mina.pk])


def test_a_refund_returns_entries_and_boosts_once(mina):
    gifts.claim_gift(user=mina)
    match_id = enter(mina, None, boosts=[mina])
    entries.refund(match_id=match_id)
    entries.refund(match_id=match_id)
    assert (books.balance(mina), boosts(mina), entries.open_pots(), faults()) == (554, 1, {}, [])


def test_a_returned_boost_is_not_a_fourth(mina, clock):
    for _ in range(3):
        gifts.claim_gift(user=mina)
        clock.advance(86400)
    match_id = enter(mina, None, boosts=[mina])
    gifts.claim_gift(user=mina)
    entries.refund(match_id=match_id)
    assert boosts(mina) == 3


def test_refunding_a_free_or_settled_match_moves_nothing(mina):
    match_id = play(mina, None)
    before = Transfer.objects.count()
    entries.refund(match_id=match_id)
    entries.refund(match_id=match_id + 1)
    assert Transfer.objects.count() == before


def test_a_refunded_match_cannot_be_settled(mina):
    match_id = enter(mina, None)
    entries.refund(match_id=match_id)
    with pytest.raises(ValueError, match="refunded"):
        finish(match_id, mina, None)


def test_only_settled_matches_have_scores(mina):
    settled, running = play(None, mina), enter(mina, None)
    assert entries.settled_scores(range(settled - 600, running + 600)) == {settled: [36, 0]}
