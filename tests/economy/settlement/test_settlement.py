import pytest

from economy import personal_data
from economy.ledger import books
from economy.models import Result, Standing, Transfer
from economy.rewards import gifts
from economy.settlement.settling import Payout
from tests.economy.matches import enter, faults, finish, play


def test_everyone_is_paid_score_plus_bonus_once(four):
    mina, joon, lei, _sora = four
    gifts.claim_gift(user=joon)
    match_id = enter(*four, boosts=[joon])
    for _ in range(2):
        paid = finish(match_id, *four, calls={mina: 1, lei: 5})
        assert paid == [Payout(35, 8), Payout(24, 12), Payout(13, 6), Payout(0, 0)]
        assert [books.balance(user) for user in four] == [525, 572, 501, 482]
    assert Standing.objects.get(user=mina, period="all").matches == 1
    assert faults() == []


def test_each_part_is_its_own_line_with_the_balance_after_it(mina):
    gifts.claim_gift(user=mina)
    play(mina, None, boosts=[mina], calls={mina: 2})
    lines = Transfer.objects.filter(wallet=mina.pk).order_by("line").values_list("kind", "amount", "balance")
    assert list(lines)[2:] == [
        ("entry", -18, 536),
        ("score", 36, 572),
        ("going_out", 6, 578),
        ("good_calls", 4, 582),
        ("boost", 18, 600),
    ]


def test_the_house_takes_its_bots_scores_and_pays_them_no_bonus(mina):
    seats = (None, None, mina, None)
    assert finish(enter(*seats), *seats) == [Payout(35, 0), Payout(24, 0), Payout(13, 0), Payout(0, 0)]
    assert Transfer.objects.get(wallet=None, kind="score").amount == 59


def test_a_seat_mostly_on_autopilot_is_scored_but_gets_no_bonus(mina, joon):
    gifts.claim_gift(user=mina)
    match_id = enter(mina, joon, boosts=[mina])
    assert finish(match_id, mina, joon, calls={mina: 1}, away=[mina])[0] == Payout(36, 0)


def test_both_partners_get_the_bonus_for_going_out(four):
    paid = finish(enter(*four), *four, teams=True)
    assert paid == [Payout(36, 6), Payout(0, 0), Payout(36, 6), Payout(0, 0)]


def test_a_room_pays_the_score_alone_and_does_not_count(mina, joon):
    match_id = enter(mina, joon, public=False)
    assert finish(match_id, mina, joon, calls={mina: 1}) == [Payout(36, 0), Payout(0, 0)]
    assert not Standing.objects.exists()
    assert not Result.objects.filter(rating__isnull=False).exists()


def test_someone_who_did_not_enter_cannot_be_paid(mina, joon):
    with pytest.raises(ValueError, match="seats"):
        finish(enter(mina, None), mina, joon)


def test_the_house_stands_in_for_someone_deleted_during_the_match(mina, joon):
    match_id = enter(mina, joon)
    personal_data.erase(user=mina)
    assert finish(match_id, mina, joon) == [Payout(36, 0), Payout(0, 0)]
    assert (books.balance(mina), books.balance(joon), faults()) == (0, 482, [])
    assert not Standing.objects.filter(user=mina).exists()


def test_a_match_takes_the_same_few_queries_however_many_play(four, django_assert_num_queries):
    savepoint = 2
    for seats in (four, [four[0], None]):
        with django_assert_num_queries(5 + savepoint):
            match_id = enter(*seats)
        with django_assert_num_queries(9 + savepoint):
            finish(match_id, *seats)
