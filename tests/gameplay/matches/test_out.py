"""A seat that is out holds nobody up, and in a free match does not hold its owner."""

import pytest

from bench.harness.people import client_of, member
from bench.harness.tables import deal, moments, pass_time, play_to_the_end, rig, send
from core import clock as site_clock
from gameplay.engine import Clocks, Command, Rules
from gameplay.engine.cards import read_card
from gameplay.engine.decks import DECKS
from gameplay.matches import dealing, store
from gameplay.matches.commit import commit
from gameplay.matches.orders import AWAY, Order

NO_CLOCKS = Clocks.of(turn_seconds=0, match_minutes=0)


def went_out_first(*players, **options):
    match = deal(*players, rules=Rules(play_on=True), **options)
    assert send(rig(match, "red-1", "blue-2 blue-3", "green-4 green-5"), 0, "play", "red-1") is None
    return match


def lose_link(match, seat):
    commit([Order(match.pk, site_clock.now_ms(), command=Command(AWAY, target=seat))])


def test_nobody_waits_for_it_and_no_autopilot_takes_it(pair):
    match = went_out_first(*pair, member("ren"))
    lose_link(match, 0)
    assert send(match, 0, "leave") is None
    snapshot = store.load(match.pk)
    assert (snapshot.people, snapshot.away, any(snapshot.on_autopilot)) == ([1, 2], [], False)


@pytest.mark.parametrize("way", ["practice", "room", "giving up"])
def test_its_owner_plays_elsewhere_at_once_and_keeps_the_place(pair, way):
    match, client = went_out_first(*pair, member("ren")), client_of(pair[0])
    path = {"practice": "/play/", "room": "/rooms/new/", "giving up": f"/matches/{match.pk}/give-up/"}[way]
    client.post(path, {"mode": "practice"})
    assert dealing.live_match_id(pair[0]) != match.pk
    assert bool(dealing.live_match_id(pair[0])) == (way == "practice")
    seat = play_to_the_end(match).seats.first()
    assert (seat.rank, seat.won) == (1, True)


def test_a_match_for_gold_holds_them_until_it_is_paid_and_one_that_they_are_in_until_it_ends(pair):
    paid = went_out_first(*pair, member("ren"), for_gold=True)
    free = went_out_first(member("sora"), still_in := member("bo"), "easy")
    for user, match in ((pair[0], paid), (still_in, free)):
        assert client_of(user).post("/play/", {"mode": "practice"}).url == match.get_absolute_url()


def test_leaving_practice_after_a_knock_out_lets_the_bots_finish(pair, clock):
    match = deal("easy", pair[0], "easy", mode="practice", rules=Rules.named([], DECKS["no_mercy"]))
    rig(match, "red-draw2 red-1 red-2", "blue-1 " * 23, "red-3 red-4")
    assert send(match, 0, "play", "red-draw2") is None
    client_of(pair[0]).post(f"/matches/{match.pk}/give-up/")
    assert not store.load(match.pk).over
    final = store.load(play_to_the_end(match).pk)
    assert (final.abandoned, final.result[1][:2]) == (False, (3, 250))


def test_a_last_flip_is_given_its_colour_though_its_player_has_gone(pair, clock):
    match = deal(*pair, member("ren"), rules=Rules.named(["play_on"], DECKS["flip"]), clocks=NO_CLOCKS)
    hands = ("red-flip/pink-1", "red-1/teal-1 red-2/teal-2", "red-3/teal-3 red-4/teal-4")
    rig(match, *hands, top="red-5/pink-5", discards=[read_card("red-6/wild"), read_card("red-5/pink-5")])
    assert send(match, 0, "play", "red-flip") is None
    assert store.load(match.pk).people == [0, 1, 2]
    client_of(pair[0]).post(f"/matches/{match.pk}/give-up/")
    pass_time(clock, 8)
    assert (len(moments(match, "named")), store.load(match.pk).game.turn) == (1, 1)


def test_a_bot_that_is_out_catches_nobody(pair, clock):
    match = went_out_first("hard", *pair)
    rig(match, "", "red-2 red-3", "green-4 green-5", turn=1)
    assert send(match, 1, "play", "red-2") is None
    pass_time(clock, 7)
    assert (len(moments(match, "exposed")), moments(match, "caught")) == (1, [])
