"""What a host can do to a tournament, and what nobody else can."""

import json

import pytest

from accounts import personal_data as accounts
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from gameplay import steering, verify
from gameplay.matches import dealing, store
from rooms.lobby import options
from tests.rooms.scenes import close_pages, described, membership_of, names_in, open_room, order, pass_time
from tests.rooms.tournaments.scenes import (
    begin,
    finish,
    gather,
    in_hours,
    live,
    names_at,
    next_round,
    places,
    state,
)

pytestmark = pytest.mark.usefixtures("running_site")


@pytest.mark.parametrize(
    ("other", "value", "reason"),
    [
        ("for_gold", "on", "no_tournament_for_gold"),
        ("teams", "on", "no_tournament_of_teams"),
        ("target", 200, "no_tournament_to_a_target"),
    ],
)
def test_a_tournament_and_what_it_cannot_be_refuse_each_other(other, value, reason):
    for number, (first, second) in enumerate(
        [(("format", "rounds"), (other, value)), ((other, value), ("format", "knockout"))]
    ):
        room = open_room(host := member(f"host{number}"), **dict([first]))
        before = options.values_of(room)
        assert order(host, room, "settings", setting=second[0], value=second[1]) == reason
        assert options.values_of(room) == before


def test_a_preset_brings_its_rules_to_a_tournament_but_no_target():
    room, (host,) = gather(1, "rounds", preset="family")
    assert [described(room, host)[name] for name in ("preset", "target", "seats")] == ["family", 0, 64]
    for setting, value in (
        ("rounds", 2),
        ("rounds", 8),
        ("table_size", 1),
        ("table_size", 11),
        ("format", "swiss"),
    ):
        assert order(host, room, "settings", setting=setting, value=value) == "bad_input"


def test_it_needs_three_and_bots_will_do_even_sixty_three_of_them():
    room, (host,) = gather(1, "knockout")
    order(host, room, "bots")
    assert order(host, room, "start") == "too_few"
    for _ in range(62):
        assert order(host, room, "bots") is None
    assert order(host, room, "bots") == "room_full" and len(set(names_in(room))) == 64
    assert order(host, room, "settings", setting="format", value="table") == "too_few_seats"
    assert len(live(begin(room))) == 16
    assert order(host, room, "settings", setting="rounds", value=4) == "tournament_under_way"


def test_only_the_host_pauses_and_then_every_table_stands(clock):
    room, (host, player, *_) = gather(4, "rounds", table_size=2)
    matches = live(begin(room))
    assert order(player, room, "pause") == "not_host"
    assert tables.send(matches[0], 0, "pause") == "only_host_pauses"
    assert order(host, room, "pause") is None
    assert all(store.load(match.pk).pause for match in matches)
    assert tables.send(matches[0], 0, "resume") == "only_host_pauses"
    assert order(host, room, "resume") is None
    assert not any(store.load(match.pk).pause for match in matches)


def test_a_pause_holds_the_next_round_and_after_a_day_ends_it(clock):
    room, (host, *_) = gather(3, "rounds")
    finish(live(begin(room))[0])
    order(host, room, "pause")
    pass_time(clock, 600)
    assert live(room) == [] and len(names_in(room)) == 3
    order(host, room, "resume")
    pass_time(clock, 15)
    finish(live(room)[0])
    order(host, room, "pause")
    clock.advance(24 * 3600)
    pass_time(clock, 1)
    room.refresh_from_db()
    assert room.tournament.ended_at and room.tournament.round == 2


def test_a_table_with_no_clock_is_ended_by_points_and_its_record_verifies():
    room, (host, player, *_) = gather(4, "rounds", table_size=2, preset="family")
    slow, other = live(begin(room))
    assert order(player, room, f"tables/{slow.pk}/end") == "not_host"
    assert order(host, room, f"tables/{slow.pk}/end") is None
    assert order(host, room, f"tables/{slow.pk}/end") == "match_over"
    assert live(room) == [other] and all(seat.rank for seat in slow.seats.all())
    record = client_of(host).get(f"/matches/{slow.pk}/record.json").content
    assert verify.check(verify.read(record)).over
    assert json.loads(record)["steps"][-1]["events"][0] == {"kind": "called_time"}


def test_ending_early_counts_the_live_tables_even_paused_ones():
    room, (host, *_) = gather(4, "rounds", table_size=2)
    order(host, begin(room), "pause")
    assert order(host, room, "end-tournament") is None
    assert live(room) == [] and state(room)["winners"]
    assert dealing.live_match_id(host) is None
    assert order(host, room, "end-tournament") == "no_tournament"


def test_someone_dropped_keeps_their_result_and_plays_again_only_if_the_host_seats_them(clock):
    room, (host, gone, *_) = gather(4, "rounds")
    entrant = begin(room).tournament.entrants.get(user=gone)
    assert order(gone, room, "sit-out", out="on") == order(gone, room, "watch") == "tournament_under_way"
    assert order(host, room, f"entrants/{entrant.pk}/drop") is None
    assert dealing.live_match_id(gone) is None and "p1" in names_in(room)
    order(gone, room, "sit-out")
    assert "p1" not in names_at(next_round(room, clock)[0]) and "p1" in places(room)
    assert order(host, room, f"members/{membership_of(gone).pk}/give-seat") is None
    assert "p1" in names_at(next_round(room, clock)[0])


def test_the_removed_and_the_deleted_are_dealt_no_more(clock):
    room, (host, removed, deleted, *_) = gather(5, "rounds", table_size=5)
    finish(live(begin(room))[0])
    order(host, room, f"members/{membership_of(removed).pk}/remove")
    order(deleted, room, "leave")
    accounts.delete_account(user=deleted)
    assert set(names_at(next_round(room, clock)[0])) == {"p0", "p3", "p4"}
    assert "p2" not in places(room) and "Deleted player" in places(room)


def test_the_host_seats_a_watcher_between_rounds_but_not_in_a_knockout(clock):
    for format, reason in (("rounds", None), ("knockout", "knockout_has_begun")):
        room, (host, *_) = gather(6, format)
        order(watcher := guest("Late"), begin(room), "watch")
        assert order(host, room, f"members/{membership_of(watcher).pk}/give-seat") == reason
        assert any("Late" in names_at(match) for match in next_round(room, clock)) == (not reason)


def test_a_set_time_keeps_the_room_its_entrants_and_its_host_and_then_starts_by_itself(clock):
    room, (host, *others) = gather(3, "knockout")
    assert order(host, room, "schedule", at=in_hours(2)) is None
    for each in (host, *others):
        close_pages(each)
    clock.advance(3600)
    pass_time(clock, 400)
    order(guest("Early"), room, "join")
    pass_time(clock, 301)
    room.refresh_from_db()
    assert (room.host, len(names_in(room)), room.tournament) == (host, 4, None)
    clock.advance(3600)
    pass_time(clock, 1)
    room.refresh_from_db()
    assert room.tournament is None
    pass_time(clock, 15)
    (match,) = live(room)
    assert all(state.autopilot for state in store.load(match.pk).seat_states) and room.starts_at is None


def test_a_set_time_must_be_ahead_and_lapses_without_enough_players(clock):
    room, (host, _other) = gather(2, "rounds")
    assert [order(host, room, "schedule", at=at) for at in (in_hours(-1), in_hours(31 * 24), "soon")] == [
        "bad_time",
        "bad_time",
        "bad_input",
    ]
    order(host, room, "schedule", at=in_hours(0.001))
    pass_time(clock, 5)
    assert [described(room, host)[name] for name in ("starts_at", "tournament")] == [None, None]


def test_a_resume_that_is_cut_short_is_still_on_offer(monkeypatch):
    room, (host, *_) = gather(3, "rounds")
    order(host, begin(room), "pause")
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(steering, "order_all", tables.fail)
        order(host, room, "resume")
    assert state(room)["paused"]
    order(host, room, "resume")
    assert not (state(room)["paused"] or store.load(live(room)[0].pk).pause)


def test_an_absentee_whose_place_has_just_been_kept_is_still_absent(clock):
    room, (host, *others) = gather(3, "knockout")
    order(host, room, "schedule", at=in_hours(301 / 3600))
    for each in (host, *others):
        close_pages(each)
    pass_time(clock, 300)
    pass_time(clock, 1)
    assert all(state.autopilot for state in store.load(live(room)[0].pk).seat_states)
