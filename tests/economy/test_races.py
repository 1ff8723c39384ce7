"""Each call has its own connection. On PostgreSQL only the row locks keep them apart."""

from contextlib import suppress
from functools import partial

import pytest

from core.refusals import Refusal
from economy.ledger import books
from economy.rankings import leaderboard
from economy.rewards import gifts
from economy.settlement import entries
from tests.economy.matches import enter, faults, finish, play, set_balance
from tests.races import race

pytestmark = pytest.mark.django_db(transaction=True)


def successes(outcomes):
    return sum(not isinstance(outcome, Refusal) for outcome in outcomes)


def test_many_tabs_claim_one_gift(mina):
    assert successes(race(*[partial(gifts.claim_gift, user=mina)] * 6)) == 1
    assert (books.balance(mina), books.wallet_of(mina).boosts, faults()) == (554, 1, [])


def test_many_tabs_claim_one_refill(mina):
    set_balance(mina, 3)
    assert successes(race(*[partial(gifts.claim_refill, user=mina)] * 6)) == 1
    assert (books.balance(mina), faults()) == (54, [])


def test_the_last_18_gold_buys_one_seat(mina, joon):
    set_balance(mina, 18)
    assert successes(race(*[partial(enter, joon, mina)] * 6)) == 1
    assert (books.balance(mina), books.balance(joon), faults()) == (0, 482, [])


def test_one_deal_from_many_workers_takes_one_entry(mina):
    entrants = [entries.Payer(mina), entries.Payer(None)]
    race(*[partial(entries.collect, match_id=1, public=True, entrants=entrants)] * 6)
    assert (books.balance(mina), faults()) == (482, [])


def test_one_ending_from_many_workers_pays_once(mina, joon):
    paid = race(*[partial(finish, enter(mina, joon), mina, joon)] * 6)
    assert paid == [paid[0]] * 6
    assert (books.balance(mina), leaderboard.career(mina).matches, faults()) == (524, 1, [])


def test_a_match_is_settled_or_refunded_but_not_both(mina, joon):
    match_id = enter(mina, joon)

    def settle():
        with suppress(ValueError):
            finish(match_id, mina, joon)

    race(settle, partial(entries.refund, match_id=match_id))
    assert (books.balance(mina), books.balance(joon)) in [(524, 482), (500, 500)]
    assert faults() == []


def test_matches_with_seats_in_opposite_orders_do_not_deadlock_or_lose_a_count(mina, joon):
    race(*[partial(play, mina, joon), partial(play, joon, mina)] * 3)
    assert (books.balance(mina), books.balance(joon)) == (518, 518)
    assert (leaderboard.career(mina).matches, faults()) == (5, [])
