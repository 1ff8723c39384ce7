from functools import partial

import pytest

from accounts import personal_data
from bench.harness.people import member
from gameplay.matches import wrap_up
from rooms.groups import keeping, people
from rooms.lobby import results
from rooms.models import Room
from rooms.models.groups import Group
from tests.races import race
from tests.rooms.groups.scenes import kept, play, table
from tests.rooms.scenes import open_room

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
