from functools import partial

import pytest

from bench.harness.people import client_of, member
from core.refusals import Refusal
from economy.ledger import books
from gameplay.matches import ending, wrap_up
from gameplay.models import Match, Seat
from rooms import tasks
from rooms.lobby import joining, leaving, setup, starting
from rooms.models import Member
from rooms.models.tickets import QueueTicket
from rooms.queue import tickets
from tests.races import race
from tests.rooms.scenes import names_in, open_room, order, start

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def reasons(results):
    return sorted(each.reason for each in results if isinstance(each, Refusal))


def press_play(user, mode):
    return partial(client_of(user).post, "/play/", {"mode": mode})


def test_of_several_who_take_the_last_seat_one_gets_it():
    room = open_room(member("mina"), size=2)
    results = race(*(partial(joining.join, room=room, user=member(name)) for name in "abcd"))
    assert reasons(results) == ["room_full"] * 3 and len(names_in(room)) == 2


def test_two_tabs_that_join_two_rooms_leave_one_seat():
    rooms, jun = [open_room(member(name)) for name in "ab"], member("jun")
    race(*(partial(joining.join, room=room, user=jun) for room in rooms))
    assert Member.objects.filter(user=jun, state="in").count() == 1


def test_two_people_can_change_rooms_with_each_other():
    mina, jun = member("mina"), member("jun")
    hers, his = open_room(mina), open_room(jun)
    race(partial(joining.join, room=his, user=mina), partial(joining.join, room=hers, user=jun))
    assert (names_in(hers), names_in(his)) == (["jun"], ["mina"])


def test_a_double_start_deals_and_charges_once():
    mina, jun = member("mina"), member("jun")
    room = open_room(mina, jun, for_gold="on")
    order(jun, room, "ready")
    assert (
        reasons(race(*[partial(starting.start, room=room, host=mina, terms=room.terms)] * 3))
        == ["match_under_way"] * 2
    )
    assert (Match.objects.count(), books.balance(jun)) == (1, 482)


def test_a_ready_that_races_play_for_gold_never_stands():
    mina, jun = member("mina"), member("jun")
    room = open_room(mina, jun)
    race(
        partial(starting.get_ready, room=room, user=jun, terms=room.terms),
        partial(setup.change, room=room, host=mina, setting="for_gold", value=True),
    )
    assert order(mina, room, "start") == "not_ready"


def test_leaving_as_the_match_ends_leaves_the_room_whole():
    mina, jun = member("mina"), member("jun")
    room = open_room(mina, jun)
    race(partial(ending.void, match_id=start(room).pk, reason="test"), partial(leaving.leave, user=mina))
    wrap_up.sweep()
    room.refresh_from_db()
    assert (room.host, room.playing, names_in(room)) == (jun, False, ["jun"])


def test_a_room_and_the_queue_that_want_the_same_person_charge_once():
    mina, jun, ana = member("mina"), member("jun"), member("ana")
    room = open_room(mina, jun, for_gold="on")
    order(jun, room, "ready")
    tickets.take(user=jun, mode="duel")
    race(partial(starting.start, room=room, host=mina, terms=room.terms), press_play(ana, "duel"))
    assert (Match.objects.count(), books.balance(jun)) == (1, 482)
    assert books.balance(mina) + books.balance(ana) == 982


def test_a_crowd_of_double_clicks_and_sweeps_seats_everyone_once():
    people = [member(f"p{number}") for number in range(4)]
    answers = race(*(press_play(user, "duel") for user in people * 2), tasks.sweep, tasks.sweep)
    assert [answer.status_code for answer in answers[:8]] == [302] * 8
    assert (Match.objects.count(), Seat.objects.count(), QueueTicket.objects.count()) == (2, 4, 0)
    assert [books.balance(user) for user in people] == [482] * 4


def test_overlapping_sweeps_fill_a_table_once(clock, settings):
    settings.UNO_BOT_FILL_SECONDS = 1
    mina = member("mina")
    tickets.take(user=mina, mode="classic")
    clock.advance(1)
    race(*[tasks.sweep] * 4)
    assert (Match.objects.count(), books.balance(mina)) == (1, 482)
