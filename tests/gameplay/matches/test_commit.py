from functools import partial

import pytest
from django.db import OperationalError

from bench.harness.people import client_of, member
from bench.harness.tables import deal, fail, pass_time, play_to_the_end, rig, send, stored, tick
from core import bus
from core import clock as site_clock
from economy.ledger import books
from economy.models import Wallet
from economy.settlement import settling
from economy.settlement.entries import NotEnoughGold
from gameplay import audit
from gameplay.engine import Command
from gameplay.matches import ending, store
from gameplay.matches.commit import commit
from gameplay.matches.dealing import AlreadyPlaying
from gameplay.matches.orders import Order
from gameplay.models import Match, Seat
from tests.races import race


def test_entries_are_taken_at_the_deal_and_paid_at_the_end(pair):
    match = deal(*pair, "normal", "normal", mode="classic")
    assert [books.balance(user) for user in pair] == [482, 482]
    seats = list(play_to_the_end(match).seats.all())
    assert sum(seat.score for seat in seats) == 72
    assert [books.balance(user) for user in pair] == [482 + seat.score + seat.bonus for seat in seats[:2]]
    assert list(match.steps.values_list("version", flat=True)) == list(range(match.version + 1))
    assert audit.findings() == []


def test_a_catch_and_a_challenge_earn_their_bonus(duel):
    rig(duel, "red-1", "wild-draw4 red-7", turn=1)
    for step in [
        (1, "play", "wild-draw4", "red"),
        (0, "catch", None, None, 1),
        (0, "challenge"),
        (0, "play", "red-1"),
    ]:
        assert send(duel, *step) is None
    assert store.load(duel.pk).result[0].bonus == 6 + 2 + 2
    assert duel.seats.values_list("challenges", "challenges_won", "catches")[0] == (1, 1, 1)


def test_a_deal_that_one_cannot_pay_for_leaves_nothing(pair):
    Wallet.objects.filter(pk=pair[1].pk).update(balance=17)
    with pytest.raises(NotEnoughGold):
        deal(*pair, mode="duel")
    assert (Match.objects.count(), books.balance(pair[0])) == (0, 500)


def test_nobody_sits_in_two_matches(duel, pair):
    with pytest.raises(AlreadyPlaying) as refusal:
        deal(member("ren"), pair[1], mode="duel")
    assert refusal.value.users == [pair[1]]


def test_a_refusal_changes_nothing(duel):
    before = stored(duel)
    refusals = [
        send(duel, 1, "draw"),
        send(duel, 0, "play", "wild", "red"),
        send(duel, 0, "draw", decision=99),
    ]
    assert refusals == ["not_your_turn", "not_in_hand", "stale"]
    assert stored(duel) == before


def test_a_double_click_in_one_batch_moves_once(duel):
    order = Order(duel.pk, site_clock.now_ms(), 0, Command("draw"), 1)
    assert [receipt.refused for receipt in commit([order, order])] == [None, "stale"]


@pytest.mark.parametrize(
    ("seat", "do", "refused"), [(1, "draw", None), (0, "leave", None), (0, "draw", "not_your_turn")]
)
def test_a_kept_snapshot_that_another_process_has_overtaken_is_not_trusted(duel, seat, do, refused):
    old = store.load(duel.pk)
    send(duel, 0, "play", "red-1")
    store.forget(duel.pk)
    store.keep(old)
    assert send(duel, seat, do) == refused
    assert store.load(duel.pk).game.top == "red-1"


def test_a_failed_write_is_neither_kept_nor_announced(duel, monkeypatch):
    before, announced, write = stored(duel), [], store.write
    monkeypatch.setattr(bus, "publish_many", announced.extend)
    monkeypatch.setattr(store, "write", lambda runs: fail(write(runs), error=OperationalError))
    with pytest.raises(OperationalError):
        send(duel, 0, "play", "red-1")
    assert (stored(duel), announced) == (before, [])


def test_a_failed_payout_undoes_the_last_move(duel, pair, monkeypatch):
    before = stored(rig(duel, "red-1", "red-2"))
    monkeypatch.setattr(settling, "settle", fail)
    assert send(duel, 0, "play", "red-1") == "not_saved"
    assert (stored(duel), books.balance(pair[0])) == (before, 482)


def test_a_match_that_keeps_raising_is_voided_and_the_others_go_on(duel, pair, clock, caplog):
    healthy = deal(member("ren"), member("sora"))
    Match.objects.filter(pk=duel.pk).update(snapshot="{")
    store.forget(duel.pk)
    pass_time(clock, 14)
    assert Match.objects.get(pk=duel.pk).status == "void"
    assert [books.balance(user) for user in pair] == [500, 500]
    assert store.load(healthy.pk).version == 1
    assert {record.match for record in caplog.records} == {duel.pk}


def test_a_finished_match_cannot_be_voided(duel, pair):
    play_to_the_end(duel)
    balances = [books.balance(user) for user in pair]
    assert not ending.void(match_id=duel.pk, reason="late")
    assert [books.balance(user) for user in pair] == balances


def test_the_audit_notices_a_match_that_disagrees_with_its_pot(duel):
    Match.objects.filter(pk=duel.pk).update(status="over", due_at=None)
    Seat.objects.update(live=False)
    assert len(audit.findings()) == 2


def test_racing_deals_take_one_entry(transactional_db):
    user = member("mina")
    results = race(*[partial(deal, user, "normal", mode="duel")] * 4)
    assert sum(isinstance(each, Match) for each in results) == 1
    assert books.balance(user) == 482


def test_a_last_card_racing_a_void_and_itself_pays_once(transactional_db):
    tick()
    users = member("mina"), member("jun")
    match = rig(deal(*users, mode="duel"), "red-1", "red-2")
    play = partial(send, match, 0, "play", "red-1")
    race(play, play, partial(ending.void, match_id=match.pk, reason="race"))
    match.refresh_from_db()
    assert [books.balance(user) for user in users] == {"over": [524, 482], "void": [500, 500]}[match.status]


def test_a_wrong_challenge_goes_the_honest_players_way(duel):
    rig(duel, "wild-draw4 blue-1", "red-7")
    for step in [(0, "play", "wild-draw4", "blue"), (1, "challenge"), (0, "play", "blue-1")]:
        assert send(duel, *step) is None
    assert [each.bonus for each in store.load(duel.pk).result] == [6 + 2, 0]


def test_the_page_of_an_unreadable_match_says_so(duel, pair):
    Match.objects.filter(pk=duel.pk).update(snapshot="{")
    assert client_of(pair[0]).get(duel.get_absolute_url()).status_code == 410
