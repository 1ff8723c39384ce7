from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection
from django.test import Client

from accounts import personal_data
from bench.harness.people import guest, member
from gameplay.matches import wrap_up
from rooms.groups import keeping, people
from rooms.lobby import changes, results
from rooms.models import Room
from rooms.models.groups import Group
from tests.races import race
from tests.rooms.groups.scenes import kept, play, table
from tests.rooms.lobby.test_moving import claim, wait
from tests.rooms.scenes import open_room, order, pass_time

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def test_a_match_that_ends_as_its_room_is_kept_twice_counts_once():
    room = open_room(mina := member("mina"), member("jun"))
    play(room, 1, 2, tell=False)
    keep = partial(keeping.keep, room=room, host=mina, name="Fridays", zone="UTC")
    race(keep, keep, wrap_up.sweep, partial(results.catch_up, Room.objects.get()))
    assert Group.objects.count() == 1
    assert table(room, mina) == [("mina", 1, 12, 1, 1, 0), ("jun", 2, 0, 1, 0, 0)]


def test_a_group_is_never_left_to_an_account_that_is_being_deleted():
    room = kept(mina := member("mina"), jun := member("jun"))
    race(
        partial(people.hand_on, room=room, owner=mina, user_id=jun.pk),
        partial(personal_data.delete_account, user=jun),
    )
    assert Group.objects.get().owner == mina


def is_waited_for():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchone())


@pytest.mark.parametrize("going", ["to a new phone", "for good"])
def test_a_guest_who_goes_holds_no_later_room_while_waiting_for_an_earlier(clock, going):
    pass_time(clock, 20)
    earlier = kept(mina := member("mina"), nan := guest("Nan"))
    later = kept(member("jun"), nan)
    pass_time(clock, 31)
    if going == "for good":
        order(mina, earlier, f"group/people/{nan.pk}/remove")
        go = partial(personal_data.delete_account, user=nan)
    else:
        order(mina, earlier, "claim/answer", number=claim(phone := Client(), earlier, "Nan"), allow="on")
        go = partial(wait, phone, earlier)

    with ThreadPoolExecutor() as threads, changes.holding(earlier.pk):
        gone = threads.submit(race, go)
        while not (is_waited_for() or gone.done()):
            pass
        free = list(Room.objects.select_for_update(no_key=True, skip_locked=True).order_by("pk"))
    assert free == [earlier, later]
    assert gone.result() and not later.group.has(nan)
