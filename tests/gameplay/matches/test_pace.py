"""Matches with clocks off, pauses, and seats whose people are away or gone."""

import pytest
from django.core.cache import cache

from bench.harness.people import client_of, member
from bench.harness.tables import deal, gather, moments, pass_time, play_to_the_end, rig, send, stored, tick
from core import clock as site_clock
from core import crowding
from gameplay import engine, verify
from gameplay.engine import Clocks, Command
from gameplay.matches import dealing, store
from gameplay.matches.commit import commit
from gameplay.matches.orders import AWAY, HERE, Order
from gameplay.matches.table_view import Lineup, as_json, table_view
from gameplay.replay.moments import Replay

DAY = 24 * 60 * 60
HANDS = ("red-1 red-2 red-3", "red-6 red-7 red-8")


def table(pair, clock, turn=10, minutes=4, untimed=()):
    """At match time 0, with seat 0 on turn."""
    match = deal(*pair, clocks=Clocks.of(turn_seconds=turn, match_minutes=minutes, untimed=untimed))
    rig(match, *HANDS, draw_pile=["blue-9"] * 60)
    pass_time(clock, 3)
    return match


def state(match, seat=0):
    return as_json(table_view(Lineup.of(match), store.load(match.pk), seat, site_clock.now_ms()))


def link(match, news, seat):
    commit([Order(match.pk, site_clock.now_ms(), command=Command(news, target=seat))])


def restart(clock, seconds):
    cache.clear()
    store._kept.clear()
    clock.advance(seconds)
    tick()


def checked_record(match, user):
    return verify.check(verify.read(client_of(user).get(f"/matches/{match.pk}/record.json").content))


@pytest.mark.parametrize(
    ("clocks", "deadline", "ends"),
    [
        ({}, 10_000, 240_000),
        ({"turn": 0}, None, 240_000),
        ({"minutes": 0}, 10_000, None),
        ({"untimed": (0,)}, None, 240_000),
    ],
)
def test_a_clock_that_is_off_shows_as_null(pair, clock, clocks, deadline, ends):
    shown = state(table(pair, clock, **clocks))
    assert (shown["deadline"], shown["ends"], shown["paused"]) == (deadline, ends, False)


def test_one_untimed_seat_may_think_while_the_other_is_timed(pair, clock):
    match = table(pair, clock, untimed=(0,))
    pass_time(clock, 100, stride=5)
    assert send(match, 0, "play", "red-1") is None
    pass_time(clock, 11)
    assert moments(match, "timed_out") == [110_000]


def test_a_pause_takes_no_move_runs_no_clock_and_gives_back_the_time_that_was_left(pair, clock):
    match = table(pair, clock)
    pass_time(clock, 4)
    assert send(match, 1, "pause") is None
    before = stored(match)
    pass_time(clock, 600, stride=5)
    assert [send(match, 0, "play", "red-1"), send(match, 0, "pause")] == ["paused", None]
    assert (stored(match), state(match)["now"], state(match)["moves"]) == (before, 4000, [])

    assert [send(match, 0, "resume"), send(match, 1, "resume")] == [None, None]
    gather(match)
    pass_time(clock, 3 + 5)
    assert (state(match)["now"], moments(match, "timed_out")) == (9000, [])
    pass_time(clock, 1)
    assert moments(match, "timed_out") == [10_000]


def test_a_bot_waits_through_a_pause_and_its_countdown(pair, clock):
    match = rig(deal(pair[0], "easy"), *HANDS, turn=1)
    send(match, 0, "pause")
    pass_time(clock, 60, stride=5)
    send(match, 0, "resume")
    gather(match)
    pass_time(clock, 3)
    assert moments(match, "played") == []
    pass_time(clock, 3)
    assert len(moments(match, "played")) == 1


@pytest.mark.parametrize("paused", [True, False])
def test_a_long_outage_voids_no_match_that_is_paused_or_has_no_limit(pair, clock, paused):
    match = table(pair, clock, minutes=4 if paused else 0)
    if paused:
        send(match, 0, "pause")
    restart(clock, 3 * 60 * 60)
    assert (state(match)["over"], state(match)["paused"]) == (False, paused)
    send(match, 0, "resume")
    assert (send(match, 0, "play", "red-1"), moments(match, "timed_out")) == (None, [])


def test_a_long_think_is_not_taken_for_a_long_outage(pair, clock):
    match = table(pair, clock, turn=0, minutes=12)
    pass_time(clock, 11 * 60, stride=5)
    restart(clock, 2)
    assert not state(match)["over"]


@pytest.mark.parametrize("paused", [True, False])
def test_after_a_day_with_no_person_it_ends_by_hand_points_and_verifies(pair, clock, paused):
    match = deal(*pair, clocks=Clocks.of(turn_seconds=0, match_minutes=4 * paused))
    if not paused:
        restart(clock, DAY - 60)
    send(match, store.load(match.pk).game.turn, "pause" if paused else "draw")
    restart(clock, DAY - 60)
    assert not state(match)["over"]
    pass_time(clock, 60, stride=5)
    assert (state(match)["over"], state(match)["void"], state(match)["paused"]) == (True, False, False)
    assert checked_record(match, pair[0]).over


def test_a_match_may_outlast_what_32_bits_hold(pair, clock, monkeypatch):
    monkeypatch.setattr("gameplay.matches.uptime.SILENCE_MS", DAY * 1000)
    match = table(pair, clock, turn=0, minutes=0)
    for _day in range(27):
        pass_time(clock, DAY - 10, stride=DAY)
        assert send(match, store.load(match.pk).game.turn, "draw") is None
    assert moments(match, "drew")[-1] > 2**31


@pytest.mark.parametrize(("turn", "taken_over"), [(10, []), (30, [21_000]), (0, [])])
def test_the_autopilot_takes_an_away_seat_after_20_s_only_where_turns_are_long(pair, clock, turn, taken_over):
    match = table(pair, clock, turn=turn)
    pass_time(clock, 1)
    link(match, AWAY, 1)
    assert state(match)["away"] == [1]
    pass_time(clock, 22)
    assert moments(match, "autopilot") == taken_over


def test_someone_who_is_back_in_time_or_kept_out_by_a_crowd_keeps_their_seat(pair, clock):
    match = table(pair, clock, turn=60)
    link(match, AWAY, 0)
    link(match, AWAY, 1)
    pass_time(clock, 19)
    link(match, HERE, 0)
    crowding.notice("shut_out")
    crowding.share()
    pass_time(clock, 15)
    assert (moments(match, "autopilot"), state(match)["away"]) == ([], [1])
    pass_time(clock, 10)
    assert [seat["autopilot"] for seat in state(match)["seats"]] == [False, True]


def test_whoever_never_came_to_the_table_is_away(pair, clock):
    match = dealing.deal(mode="room", entrants=[dealing.Entrant(user) for user in pair])
    assert state(match)["away"] == []
    pass_time(clock, 15)
    assert state(match)["away"] == [0, 1]


def test_anyone_may_hand_over_a_seat_that_is_away_and_has_no_clock(pair, clock):
    match = table(pair, clock, untimed=(0,))
    link(match, AWAY, 1)
    refused = [
        send(match, 1 - seat, "stand_in", target=target)
        for seat, target in ((0, 0), (1, 1), (0, 2), (0, None))
    ]
    assert refused == ["cannot_stand_in"] * 4
    link(match, AWAY, 0)
    assert [send(match, 1, "stand_in", target=0) for _tap in range(2)] == [None, None]
    pass_time(clock, 3)
    assert (len(moments(match, "autopilot")), len(moments(match, "played"))) == (1, 1)


@pytest.mark.parametrize("paused", [True, False])
def test_a_seat_given_up_frees_its_owner_and_is_still_ranked(pair, clock, paused):
    match, own = deal(*pair), client_of(pair[0])
    if paused:
        send(match, 1, "pause")
    assert [own.post(f"/matches/{match.pk}/give-up/").status_code for _tap in range(2)] == [302, 302]
    assert (send(match, 0, "back"), state(match)["hand"]) == ("not_seated", ())
    assert own.post("/play/", {"mode": "practice"}).url != match.get_absolute_url()

    send(match, 1, "resume")
    send(match, 1, "leave")
    pass_time(clock, 250, stride=2)
    assert match.seats.get(number=0).rank
    assert dealing.live_match_id(pair[0]) != match.pk
    assert checked_record(match, pair[0]).over


def test_no_seat_is_given_up_where_gold_is_at_stake(duel, pair):
    assert client_of(pair[0]).post(f"/matches/{duel.pk}/give-up/").status_code == 409
    assert dealing.live_match_id(pair[0]) == duel.pk


def test_a_match_with_every_kind_of_break_verifies_and_replays(pair, clock):
    people = [dealing.Entrant(user) for user in pair] + [dealing.Entrant(member("ren"), absence="autopilot")]
    match = dealing.deal(
        mode="room", entrants=people, clocks=Clocks.of(turn_seconds=30, match_minutes=0, untimed=(1,))
    )
    for command in (Command("pause"), Command("stand_in", target=1), Command("resume")):
        pass_time(clock, 2)
        assert commit([Order(match.pk, site_clock.now_ms(), None, command)])[0].changed
    pass_time(clock, 30)
    play_to_the_end(match)
    assert checked_record(match, pair[0]).clocks == store.load(match.pk).game.clocks
    replay = Replay(match, pair[0].pk)
    assert [replay.table(moment).autopilot for moment in (0, 2)] == [
        (False, False, True),
        (False, True, True),
    ]


def test_bots_jump_in_after_a_human_pause_in_no_fixed_order_and_the_autopilot_never(pair, clock):
    jumps = []
    for _match in range(12):
        match = deal(pair[0], "hard", "hard", pair[1], rules=engine.Rules(jump_in=True))
        rig(match, "blue-1", *["red-5 blue-2 blue-3"] * 3)
        send(match, 3, "leave")
        pass_time(clock, 3 + 6, stride=0.5)
        steps = match.steps.filter(command__card="red-5")[:1]
        jumps += [(step.seat, step.at) for step in steps if step.events[0]["kind"] == "jumped"]
        match.seats.update(live=False)
    assert {seat for seat, _at in jumps} == {1, 2}
    assert min(at for _seat, at in jumps) >= 1500
