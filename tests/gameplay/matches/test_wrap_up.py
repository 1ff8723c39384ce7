import gc

import pytest
from django.db import OperationalError

from accounts.models import Activity
from accounts.personal_data import delete_account
from bench.harness import tables
from bench.harness.people import client_of, member
from economy.ledger import books
from gameplay import signals
from gameplay.deeds import counting
from gameplay.matches import ending, markers, wrap_up
from gameplay.models import Match
from rooms.lobby import results
from tests.races import race
from tests.rooms.scenes import membership_of, open_room, start


@pytest.fixture
def receive():
    connected = []

    def connect(receiver):
        connected.append(receiver)
        signals.match_ended.connect(receiver)

    yield connect
    for receiver in connected:
        signals.match_ended.disconnect(receiver)


@pytest.fixture
def heard(receive):
    ended = []
    receive(lambda match, seats, **_: ended.append((match.pk, match.status, [seat.rank for seat in seats])))
    return ended


def win(match):
    return tables.play_to_the_end(tables.rig(match, "red-1", "red-2"))


def playing(users):
    return [Activity.objects.get(user=user).playing for user in users]


def test_the_last_move_pays_and_the_sweep_tells_the_rest_once(duel, pair, heard):
    win(duel)
    assert (books.balance(pair[0]), heard, playing(pair)) == (524, [], [True, True])

    wrap_up.sweep()
    wrap_up.sweep()

    assert (heard, playing(pair)) == ([(duel.pk, "over", [1, 2])], [False, False])


def test_a_void_match_is_wrapped_up_even_if_the_system_clock_goes_back(duel, clock, heard):
    ending.void(match_id=duel.pk, reason="test")
    clock.jump(-3600)
    wrap_up.sweep()
    assert heard == [(duel.pk, "void", [None, None])]


def test_someone_who_is_already_in_their_next_match_stays_playing(duel, pair):
    win(duel)
    again = tables.deal(pair[0], "easy", mode="duel")
    wrap_up.sweep()
    assert playing(pair) == [True, False]
    assert Activity.objects.get(user=pair[0]).watch_url == again.get_absolute_url()


def test_a_failing_receiver_costs_no_gold_holds_up_no_other_match_and_counts_once(
    pair, clock, receive, caplog
):
    broken = win(start(open_room(*pair, for_gold="on")))
    host = member("ren")
    win(start(open_room(host, member("sora"))))
    faults = [broken.pk] * 4
    receive(lambda match, **_: match.pk in faults and tables.fail(faults.pop()))

    tables.pass_time(clock, 35)
    assert (membership_of(pair[0]).wins, membership_of(host).wins) == (0, 1)
    assert (Match.objects.get(pk=broken.pk).status, books.balance(pair[0])) == ("over", 518)
    assert [record.match for record in caplog.records] == [broken.pk] * 4

    tables.pass_time(clock, 30)
    assert membership_of(pair[0]).wins == 1


def test_an_error_of_the_database_for_one_match_does_not_keep_it_ahead_of_the_rest(
    pair, clock, receive, heard
):
    first, second = (win(tables.deal(*pair)) for _ in range(2))
    receive(lambda match, **_: match == first and tables.fail(error=OperationalError))
    wrap_up.sweep()
    assert list(Match.objects.exclude(wrap_up_at=None)) == [first]
    assert second.pk in [each[0] for each in heard]


def test_a_room_plays_on_and_counts_once_while_another_receiver_fails(pair, clock, receive):
    room, faults = open_room(*pair), [RuntimeError]
    receive(lambda **_: faults and tables.fail(error=faults.pop()))
    win(start(room))
    wrap_up.sweep()
    assert membership_of(pair[0]).played == 0

    again = start(room)
    clock.advance(markers.RETRY_MS / 1000)
    wrap_up.sweep()

    room.refresh_from_db()
    assert (room.playing, room.match, membership_of(pair[0]).played) == (True, again, 1)
    assert not Match.objects.exclude(wrap_up_at=None).exists()


def test_someone_deleted_straight_after_the_end_is_not_written_down_again(duel, pair):
    win(duel)
    delete_account(user=pair[0])
    wrap_up.sweep()
    assert list(Activity.objects.values_list("user", "playing")) == [(pair[1].pk, False)]


def test_a_program_that_asks_its_room_straight_after_the_end_finds_it_over(pair):
    room = open_room(*pair)
    win(start(room))
    answer = client_of(pair[1]).get(f"/api/rooms/{room.code}/").json()
    assert (answer["match"], [player["wins"] for player in answer["players"]]) == (None, [1, 0])
    assert start(room).is_live


def test_a_sweep_wraps_up_one_batch_and_leaves_the_rest_to_the_next(pair, heard, monkeypatch):
    monkeypatch.setattr(wrap_up, "BATCH", 2)
    ended = [win(tables.deal(*pair)).pk for _ in range(5)]
    for done in (2, 4, 5):
        wrap_up.sweep()
        assert [each[0] for each in heard] == ended[:done]


def test_overlapping_sweeps_and_a_request_count_an_end_once(transactional_db, heard):
    tables.tick()
    host = member("mina")
    room = open_room(host, member("jun"))
    win(start(room))
    race(wrap_up.sweep, wrap_up.sweep, lambda: results.catch_up(room))
    assert (len(heard), membership_of(host).played, room.playing) == (1, 1, False)


def test_the_sweeps_leave_no_match_for_the_collector_to_find(duel):
    ended = tables.play_to_the_end(duel).pk
    gc.collect()
    gc.disable()
    try:
        wrap_up.sweep()
        counting.sweep()
        left = [each for each in gc.get_objects() if type(each) is Match and each is not duel]
    finally:
        gc.enable()
    assert [each for each in left if each.pk == ended] == []
