"""Forty pupils behind one address, with no time passing for a limit to forget them."""

import pytest
from django.test import RequestFactory

from bench.harness import tables
from bench.harness.people import member
from core.refusals import Refusal
from gameplay.matches import store
from gameplay.models import Match, Seat
from rooms.lobby import codes
from tests.accounts.steps import sign_up
from tests.rooms.scenes import open_room, start

pytestmark = pytest.mark.django_db

PUPILS = 40


def everyone_has_a_move_accepted():
    for match in Match.objects.all():
        moved = set()
        while len(moved) < match.seats.count():
            seat = store.load(match.pk).game.turn
            assert tables.send(match, seat, "draw") is None
            tables.send(match, seat, "keep")
            moved.add(seat)
    return Seat.objects.filter(live=True, user__isnull=False)


def test_they_all_register_and_play(client, clock):
    tables.tick()
    for number in range(PUPILS):
        client.cookies.clear()
        assert sign_up(client, f"pupil{number}").status_code == 302
        assert client.post("/play/", {"mode": "classic"}).status_code == 302
    assert everyone_has_a_move_accepted().count() == PUPILS


def test_they_all_come_as_guests_after_mistyping_the_code_and_play(client, clock):
    tables.tick()
    rooms = [open_room(member(f"teacher{number}"), size=9) for number in range(PUPILS // 8)]
    for number in range(PUPILS):
        room = rooms[number % len(rooms)]
        client.cookies.clear()
        for length in range(1, 8):
            with pytest.raises(Refusal, match="unknown_room"):
                codes.find(RequestFactory().get("/"), room.code[:length])
        link = client.get("/rooms/", {"code": room.code.lower()}).url
        assert client.post(f"{link}join/", {"name": f"Pupil {number}"}).status_code == 302
    for room in rooms:
        start(room)
    assert everyone_has_a_move_accepted().filter(user__kind="guest").count() == PUPILS
