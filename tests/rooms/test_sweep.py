"""However many rooms fall due at once, a sweep deals first and does only its share of the rest."""

import pytest

from bench.harness.people import guest
from core import clock as site_clock
from rooms import tasks
from rooms.lobby import attendance, joining
from rooms.models import Room
from tests.rooms.scenes import pass_time, start
from tests.rooms.tournaments.scenes import begin, finish, gather, in_hours, live


@pytest.fixture
def idle(db, clock):
    """Six rooms, which fall due in 5 s."""
    pass_time(clock, 20)
    rooms = [joining.open_room(host=guest(f"g{number}")).pk for number in range(6)]
    pass_time(clock, 25)
    return Room.objects.filter(pk__in=rooms)


def still_due(rooms):
    return rooms.filter(due_at__lte=site_clock.now()).count()


def test_every_kind_of_deal_goes_before_rooms_that_were_due_earlier(idle, clock, monkeypatch):
    monkeypatch.setattr(attendance, "ROOMS_A_SWEEP", 4)
    series, tournament, timed = (
        gather(2, "table", target=500)[0],
        gather(3, "rounds")[0],
        gather(3, "rounds")[0],
    )
    finish(start(series))
    finish(live(begin(tournament))[0])
    Room.objects.filter(pk=timed.pk).update(starts_at=in_hours(0.004), due_at=in_hours(0.004))
    pass_time(clock, 15)
    assert (series.series.hands.count(), len(live(tournament)), len(live(timed))) == (2, 1, 1)
    for left in (5, 1, 0):
        assert still_due(idle) == left
        tasks.sweep()


def test_slow_chores_stop_early(idle, clock, monkeypatch):
    tidy = attendance._tidy
    monkeypatch.setattr(attendance, "_tidy", lambda *each, **more: (tidy(*each, **more), clock.advance(0.15)))
    pass_time(clock, 5)
    assert still_due(idle) == 4


def test_a_room_that_fails_does_not_keep_its_place_in_front(idle, clock, monkeypatch):
    monkeypatch.setattr(attendance, "ROOMS_A_SWEEP", 3)
    monkeypatch.setattr(attendance, "_see_to_absentees", lambda room: 1 / 0)
    pass_time(clock, 5)
    assert still_due(idle) == 3
