"""A group with years behind it. Its results are added up as real ones are, but no match is stored."""

from datetime import timedelta
from random import Random

from django.db import transaction

from accounts.models import User
from core import clock
from gameplay.models import Match
from rooms.groups import keeping
from rooms.league import counting
from rooms.lobby import joining, leaving
from rooms.models import Room
from rooms.models.groups import RoomResult

MATCHES_AN_EVENING = 12


@transaction.atomic
def make(people: list[User], *, matches: int, name: str = "Fridays") -> Room:
    """The first owns it, and is in its room. It has played every other day, up to tonight."""
    room = keeping.keep(room=joining.open_room(host=people[0]), host=people[0], name=name, zone="UTC")
    keeping.set_open(room=room, owner=people[0], is_open=True)
    for each in people[1:]:
        joining.join(room=room, user=each)
        leaving.leave(user=each)
    keeping.set_open(room=room, owner=people[0], is_open=False)
    assert room.group
    chance = Random(matches)
    for to_go in reversed(range(matches)):
        evenings, later_that_evening = divmod(to_go, MATCHES_AN_EVENING)
        at = clock.now() - timedelta(days=2 * evenings, minutes=5 * later_that_evening)
        seated = chance.sample(people, min(len(people), chance.randint(3, 8)))
        finishes = [[each.pk, rank, False] for rank, each in enumerate(seated, 1)]
        counting.add(room.group, RoomResult(match=Match(dealt_at=at, ended_at=at), people=finishes))
        if not later_that_evening:
            counting.add(room.group, RoomResult(people=[seated[0].pk]))
    return room
