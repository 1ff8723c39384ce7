"""A tournament from its start to its podium, through restarts, voids and absences."""

from random import Random

import pytest
from django.core.cache import cache

from bench.harness import tables
from bench.harness.people import client_of, guest
from core import crowding
from gameplay.matches import dealing, ending, store, wrap_up
from gameplay.models import Match
from rooms import tasks
from rooms.lobby import joining, leaving, results
from tests.rooms.scenes import close_pages, described, names_in, order, pass_time, pulse
from tests.rooms.tournaments.scenes import begin, finish, gather, live, names_at, next_round, places, state

pytestmark = pytest.mark.usefixtures("running_site")


def pilot_of(user):
    seat = user.seats.last()
    return store.load(seat.match_id).seat_states[seat.number]


def test_a_knockout_halves_its_players_until_one_table_decides(clock):
    room, people = gather(7, "knockout")
    first = live(begin(room))
    assert [len(names_at(match)) for match in first] == [4, 3]
    assert [each["players"] for each in state(room)["tables"]] == [names_at(match) for match in first]
    own = client_of(people[3]).get("/api/me/").json()["match"]
    assert "p3" in names_at(Match.objects.get(pk=own)) and described(room, people[3])["match"] == own
    finish(first[0])
    pass_time(clock, 20)
    finish(first[1])
    pass_time(clock, 14)
    assert (live(room), state(room)["round"]) == ([], 1)
    pass_time(clock, 1)
    (final,) = live(room)
    assert set(names_at(final)) == {*names_at(first[0])[:2], *names_at(first[1])[:2]}
    assert state(room)["winners"] == []
    finish(final)
    assert state(room)["winners"] == names_at(final)[:1]
    assert sorted(places(room).values()) == [1, 2, 2, 2, 5, 5, 5]
    assert [
        sum(each[figure] for each in described(room, people[0])["players"]) for figure in ("played", "wins")
    ] == [11, 3]


def test_a_table_that_loses_nobody_plays_again_but_a_final_is_shared(clock):
    room, _people = gather(4, "knockout", table_size=2)
    tied, other = live(begin(room))
    finish(tied, 5, 5)
    pass_time(clock, 15)
    again, still = live(room)
    assert (names_at(again), still, state(room)["round"]) == (names_at(tied), other, 1)
    (final,) = next_round(room, clock)
    finish(final, 3, 3)
    assert set(state(room)["winners"]) == set(names_at(final))


def test_rounds_put_the_leaders_together_and_end_after_the_last(clock):
    room, _people = gather(4, "rounds", table_size=2, rounds=3, jump_in="on")
    first = live(begin(room))
    assert store.load(first[0].pk).game.rules.jump_in
    second = next_round(room, clock)
    assert set(names_at(second[0])) == {names_at(match)[0] for match in first}
    assert len(next_round(room, clock)) == 2 and next_round(room, clock) == []
    final = state(room)
    assert (final["round"], sum(each["gained"] for each in final["standings"])) == (3, 72)
    assert final["winners"] and order(room.host, room, "settings", setting="format", value="table") is None
    assert state(room) == final
    assert state(begin(room)) is None


def test_a_void_table_plays_again_and_the_round_waits_for_it(clock):
    room, _people = gather(4, "rounds", table_size=2)
    broken, sound = live(begin(room))
    ending.void(match_id=broken.pk, reason="test")
    finish(sound)
    pass_time(clock, 15)
    (again,) = live(room)
    assert (names_at(again), state(room)["round"]) == (names_at(broken), 1)
    assert len(next_round(room, clock)) == 2


def test_it_ends_after_a_round_in_which_no_person_acted(clock):
    room, _people = gather(3, "rounds")
    assert next_round(begin(room), clock, acted=False) == []
    assert len(state(room)["winners"]) == 1


def test_the_absent_the_busy_and_a_leaver_are_played_by_the_autopilot_and_kept(clock):
    room, (host, absent, busy, leaver) = gather(4, "rounds")
    finish(live(begin(room))[0])
    close_pages(absent)
    elsewhere = tables.deal(busy, "easy", mode="practice")
    order(leaver, room, "leave")
    pass_time(clock, 15)
    assert len(names_at(live(room)[0])) == 4 and dealing.live_match_id(busy) == elsewhere.pk
    assert [(pilot_of(each).autopilot, pilot_of(each).gone) for each in (host, absent, busy, leaver)] == [
        (False, False),
        (True, False),
        (True, True),
        (True, True),
    ]
    assert order(leaver, room, "join") is None and described(room, leaver)["match"] is None
    next_round(room, clock)
    assert not pilot_of(leaver).autopilot


def test_a_latecomer_joins_rounds_but_not_a_knockout(clock):
    for format, dealt in (("rounds", True), ("knockout", False)):
        room, _people = gather(6, format)
        begin(room)
        assert order(guest("Late"), room, "join") is None
        assert any("Late" in names_at(match) for match in next_round(room, clock)) == dealt


def test_a_leavers_seat_is_not_given_away(clock):
    room, people = gather(64, "rounds", table_size=10)
    order(people[5], begin(room), "leave")
    assert order(guest("Late"), room, "join") == "room_full"
    assert order(people[5], room, "join") is None


def test_after_an_outage_the_next_round_waits_for_pages_to_return(clock):
    room, _people = gather(3, "rounds")
    finish(live(begin(room))[0], tell=False)
    clock.advance(60)
    cache.clear()
    for _ in range(14):
        pass_time(clock, 1)
    assert live(room) == []
    pass_time(clock, 5)
    assert len(live(room)) == 1


def test_a_deal_that_fails_halfway_leaves_nothing_and_is_made_whole_later(clock, monkeypatch):
    room, _people = gather(6, "rounds", table_size=2)
    for match in live(begin(room)):
        finish(match)
    answers = iter([False, True])
    with monkeypatch.context() as patch:
        patch.setattr(crowding, "is_full", lambda: next(answers))
        pass_time(clock, 15)
    assert (live(room), Match.objects.count(), state(room)["round"]) == ([], 3, 1)
    pass_time(clock, 3)
    assert (len(live(room)), state(room)["round"]) == (3, 2)


@pytest.mark.parametrize(
    ("players", "format", "seed"),
    [(3, "knockout", 0), (23, "knockout", 1), (64, "knockout", 2), (3, "rounds", 3), (17, "rounds", 4)],
)
def test_whatever_happens_between_two_steps_no_round_is_dealt_twice_or_skipped(clock, players, format, seed):
    lot = Random(seed)
    room, people = gather(players, format, table_size=lot.choice([3, 4, 6]))
    begin(room)
    for step in range(1000):
        if not room.running:
            break
        match = lot.choice(playing) if (playing := [each for each in live(room) if each.is_live]) else None
        if (roll := lot.random()) < 0.1:
            cache.clear()
            store._kept.clear()
            pulse()
        elif roll < 0.15 and match:
            ending.void(match_id=match.pk, reason="test")
        elif roll < 0.2 and len(names_in(room)) > 2:
            leaving.leave(user=lot.choice(people[1:]))
        elif roll < 0.25 and players < 60:
            joining.join(room=room, user=guest(f"late{step}"))
        elif match:
            finish(match, *(lot.randrange(1, 6) for _ in names_at(match)), tell=lot.random() < 0.5)
        else:
            pass_time(clock, 15)
        lot.choice([wrap_up.sweep, tasks.sweep, lambda: results.catch_up(room)])()
        room.refresh_from_db()
    counted = list(room.tournament.tables.exclude(state="played_again"))
    assert {each.state for each in counted} == {"settled"} and state(room)["winners"]
    last = room.tournament.round
    assert {each.round for each in counted} == set(range(1, last + 1))
    assert counted[-1].is_final if format == "knockout" else last == 3
    for entrant in room.tournament.entrants.all():
        sat_in = [each.round for each in counted if entrant.pk in each.entrants]
        assert sat_in == list(range(sat_in[0], (last if format == "rounds" else sat_in[-1]) + 1))
    assert Match.objects.count() == room.tournament.tables.count()
