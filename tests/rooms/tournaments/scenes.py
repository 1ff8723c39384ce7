"""Tournaments whose hands end as a test says."""

from dataclasses import replace
from datetime import timedelta

from bench.harness import tables
from bench.harness.people import guest
from core import clock as site_clock
from gameplay.engine import Clocks
from gameplay.matches import store, wrap_up
from gameplay.models import Match
from rooms.lobby import joining
from rooms.models import Member
from tests.rooms.scenes import described, open_room, order, pass_time


def gather(count, format, **settings):
    people = [guest(f"p{number}") for number in range(count)]
    room = open_room(people[0], format=format, **settings)
    for each in people[1:]:
        joining.join(room=room, user=each)
    return room, people


def begin(room):
    Member.objects.filter(room=room).update(ready=True)
    assert order(room.host, room, "start") is None
    return room


def live(room):
    room.refresh_from_db()
    return [each.match for each in room.tournament.tables.filter(state="live")]


def names_at(match):
    return [seat.name for seat in match.seats.all()]


def finish(match, *held, acted=True, tell=True):
    """Time is called on hands of one number card each, so the lowest number is first."""
    seats = match.seats.count()
    tables.rig(match, *(f"red-{number}" for number in held or range(1, seats + 1)), clocks=Clocks())
    snapshot = store.load(match.pk)
    seat_states = tuple(each._replace(acted=acted) for each in snapshot.seat_states)
    Match.objects.filter(pk=match.pk).update(snapshot=replace(snapshot, seat_states=seat_states).text)
    store.forget(match.pk)
    assert tables.send(match, None, "call_time") is None
    if tell:
        wrap_up.sweep()


def next_round(room, clock, **options):
    for match in live(room):
        finish(match, **options)
    pass_time(clock, 15)
    return live(room)


def state(room):
    room.refresh_from_db()
    return described(room, room.host)["tournament"]


def places(room):
    return {each["name"]: each["place"] for each in state(room)["standings"]}


def in_hours(hours):
    return (site_clock.now() + timedelta(hours=hours)).isoformat()
