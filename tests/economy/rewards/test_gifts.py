from datetime import UTC, datetime

import pytest

from bench.harness.people import guest
from core.refusals import Refusal
from economy.ledger import books
from economy.rewards import gifts
from tests.economy.matches import faults, set_balance

DAY = 86400


def test_the_gift_comes_once_a_site_day(mina, clock, settings):
    settings.TIME_ZONE = "Asia/Seoul"
    clock.wall_seconds = datetime(2027, 3, 1, 14, 59, 59, tzinfo=UTC).timestamp()
    gifts.claim_gift(user=mina)
    with pytest.raises(Refusal, match="gift_claimed"):
        gifts.claim_gift(user=mina)
    assert gifts.offer(books.wallet_of(mina)).renews_at == datetime(2027, 3, 1, 15, tzinfo=UTC)
    clock.advance(1)
    gifts.claim_gift(user=mina)
    assert books.balance(mina) == 500 + 2 * 54


def test_setting_the_clock_back_does_not_bring_a_gift_again(mina, clock):
    gifts.claim_gift(user=mina)
    clock.advance(DAY)
    gifts.claim_gift(user=mina)
    clock.jump(-DAY)
    with pytest.raises(Refusal, match="gift_claimed"):
        gifts.claim_gift(user=mina)


def test_each_gift_brings_a_boost_until_three_are_held(mina, clock):
    held = []
    for _ in range(4):
        gifts.claim_gift(user=mina)
        held.append(books.wallet_of(mina).boosts)
        clock.advance(DAY)
    assert (held, books.balance(mina)) == ([1, 2, 3, 3], 500 + 4 * 54)


def test_a_refill_tops_up_to_54_three_times_a_day(mina, clock):
    for gold in (17, 0, 5):
        set_balance(mina, gold)
        assert gifts.claim_refill(user=mina).amount == 54 - gold
    set_balance(mina, 0)
    with pytest.raises(Refusal, match="no_refills"):
        gifts.claim_refill(user=mina)
    clock.advance(DAY)
    gifts.claim_refill(user=mina)
    assert (books.balance(mina), faults()) == (54, [])


def test_there_is_no_refill_at_18(mina):
    set_balance(mina, 18)
    with pytest.raises(Refusal, match="not_broke"):
        gifts.claim_refill(user=mina)


@pytest.mark.parametrize("claim", [gifts.claim_gift, gifts.claim_refill])
def test_a_guest_can_claim_nothing(db, claim):
    with pytest.raises(Refusal, match="no_wallet"):
        claim(user=guest("visitor"))
