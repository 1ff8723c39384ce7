"""What the shared screen chooses to show."""

import re

import pytest

from rooms.screen.scenes import state_of
from tests.rooms.scenes import membership_of, order, pass_time, start
from tests.rooms.tournaments.scenes import begin, finish, gather, live


@pytest.fixture(autouse=True)
def running_site(db, clock):
    pass_time(clock, 20)


@pytest.mark.parametrize(("players", "stake"), [(6, " · The best 2 go on"), (5, "")])
def test_its_heading_names_a_stake_only_if_every_table_has_it(players, stake):
    room, _people = gather(players, "knockout", table_size=3)
    assert f">Round 1{stake}</h1>" in state_of(begin(room), room.code, None).scene.html


@pytest.mark.parametrize(
    ("format", "target", "ending"), [("rounds", 0, "end-tournament"), ("table", 500, "end-series")]
)
def test_a_turn_clock_that_was_lifted_on_the_way_does_not_cost_the_podium(format, target, ending):
    room, (host, slow, _third) = gather(3, format, target=target)
    finish(start(room) or live(room)[0])
    assert order(host, room, f"members/{membership_of(slow).pk}/clock", untimed="on") is None
    assert order(host, room, ending) is None
    assert "podium" in state_of(room, room.code, None).scene.html


def test_equal_points_show_the_cards_that_part_them():
    room, _people = gather(3, "table")
    finish(start(room), "2 red-2", 4, 9)
    room.refresh_from_db()
    figures = re.findall(r"<span>(\d+ point[^<]*)</span>", state_of(room, room.code, None).scene.html)
    assert figures == ["4 points · 1 card", "4 points · 2 cards", "9 points"]
