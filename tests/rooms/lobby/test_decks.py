"""Choosing a deck, and what can and cannot go with it."""

import re

import pytest

from bench.harness import tables
from bench.harness.people import client_of, guest, member
from gameplay.matches import ending, store, wrap_up
from gameplay.models import Match
from tests.rooms.lobby.test_clashes import choose
from tests.rooms.scenes import described, open_room, order, pass_time, refusal_of, start
from tests.rooms.tournaments.scenes import begin, gather, live

pytestmark = pytest.mark.django_db


def offered(room, kind):
    return re.findall(rf'id="{kind}-(\w+)"', client_of(room.host).get(room.get_absolute_url()).text)


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
@pytest.mark.parametrize("setting", ["deck", "preset"])
def test_a_room_deals_its_deck_and_lists_none_of_the_decks_own_rules(setting, deck):
    room = open_room(host := member("mina"), guest("Bo"), **{setting: deck}, jump_in="on")
    assert {"deck": deck, "rules": ["jump_in"]}.items() <= described(room, host).items()
    rules = store.load(start(room).pk).game.rules
    assert (rules.deck.name, rules.names, rules.seven_zero) == (deck, ["jump_in"], deck == "no_mercy")


@pytest.mark.parametrize(
    ("earlier", "setting", "value", "why"),
    [
        ({"deck": "flip"}, "discard_all", "on", "Flip cannot be played with “Discard All”."),
        ({"stacking": "on"}, "deck", "no_mercy", "No Mercy cannot be played with “Stacking”."),
        ({"teams": "on"}, "preset", "no_mercy", "No Mercy cannot be played with “2v2”."),
        ({"deck": "no_mercy"}, "seven_zero", "off", "No Mercy is always played with “Seven-zero”."),
        ({"deck": "no_mercy"}, "size", 7, "No Mercy seats 6 at a table."),
        ({"deck": "no_mercy"}, "table_size", 7, "No Mercy seats 6 at a table."),
        ({"teams": "on"}, "play_on", "on", "2v2 cannot be played on for places."),
        ({"play_on": "on"}, "target", 200, "A series cannot be played on for places."),
        ({}, "deck", "uno", "That setting cannot have that value. It takes: classic, flip, no_mercy."),
    ],
)
def test_a_setting_that_cannot_stand_is_refused_with_its_cause(earlier, setting, value, why):
    room = open_room(host := member("mina"), **earlier)
    before = described(room, host)
    assert str(refusal_of(host, room, "settings", setting=setting, value=value).message) == why
    assert described(room, host) == before


def test_the_page_drops_what_a_deck_rules_out_and_offers_only_the_rest():
    room = open_room(host := member("mina"), preset="wild")
    told = choose(room, "deck", "no_mercy")
    assert told == "No Mercy has rules of its own. “Mixed stacking” is now off. “Discard All” is now off."
    assert described(room, host)["rules"] == ["jump_in"]
    switches = {"jump_in", "same_number", "number_finish", "play_on", "for_gold", "watching", "listed"}
    assert (
        set(offered(room, "set")) - {"format", "target", "turn_seconds", "match_minutes", "size"} == switches
    )
    assert offered(room, "deck") == ["classic", "flip", "no_mercy"]


def test_on_the_page_clocks_that_nobody_has_set_follow_the_deck():
    room = open_room(host := member("mina"))
    for deck, preset in (("flip", "flip"), ("no_mercy", "no_mercy"), ("classic", "together")):
        choose(room, "deck", deck)
        assert described(room, host)["preset"] == preset
    choose(room, "turn_seconds", 60)
    choose(room, "deck", "flip")
    assert {"turn_seconds": 60, "match_minutes": 4}.items() <= described(room, host).items()


def test_no_mercy_has_no_seat_for_a_seventh_until_the_deck_changes_back():
    room, (host, *_) = gather(6, "table", deck="no_mercy")
    assert order(seventh := guest("Bo"), room, "join") == "room_full"
    assert order(seventh, room, "watch", line="on") is None
    assert order(host, room, "settings", setting="deck", value="classic") is None
    assert (described(room, host)["seats"], len(room.roster())) == (10, 7)
    refusal = refusal_of(host, room, "settings", setting="deck", value="no_mercy")
    assert refusal.message.startswith("No Mercy seats 6 at a table. 7 are seated, so someone must watch.")


def test_a_tournaments_tables_shrink_to_the_deck_and_each_is_played_out(clock):
    pass_time(clock, 20)
    room, _ = gather(8, "knockout", table_size=10, play_on="on")
    assert choose(room, "deck", "no_mercy") == "No Mercy seats 6 at a table."
    first_round = live(begin(room))
    assert [match.seats.count() for match in first_round] == [4, 4]
    for match in first_round:
        assert sorted(seat.rank for seat in tables.play_to_the_end(match).seats.all()) == [1, 2, 3, 4]
    pass_time(clock, 15)
    assert [store.load(match.pk).game.rules.deck.name for match in live(room)] == ["no_mercy"]


def test_in_a_series_a_knock_out_earns_the_winner_250():
    room = open_room(host := member("mina"), guest("Bo"), deck="no_mercy", target=500)
    match = tables.rig(start(room), "red-draw2 red-1 red-2", "blue-1 " * 23)
    assert tables.send(match, 0, "play", "red-draw2") is None
    wrap_up.sweep()
    assert described(room, host)["series"]["totals"] == {"mina": 250, "Bo": 0}


@pytest.mark.parametrize(
    ("asked", "deck", "rules", "turn"),
    [
        ({"deck": "flip"}, "flip", [], 20_000),
        ({"preset": "no_mercy"}, "no_mercy", [], 20_000),
        ({"deck": "flip", "preset": "together"}, "flip", [], 10_000),
        ({"deck": "classic", "preset": "boxed"}, "classic", ["bluff_four"], 30_000),
    ],
)
def test_practice_takes_a_deck_and_plays_again_with_it(asked, deck, rules, turn):
    client = client_of(member("mina"))
    for _round in range(2):
        url = client.post("/play/", {"mode": "practice", **asked}).url
        game = store.load(Match.objects.last().pk).game
        assert (game.rules.deck.name, game.rules.names, game.clocks.decision) == (deck, rules, turn)
        client.post(f"{url}give-up/")
        asked = dict(re.findall(r'name="(preset|deck)" value="(\w*)"', client.get(url).text))


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"mode": "practice", "deck": "flip", "preset": "wild"}, "Flip cannot be played with “Discard All”."),
        ({"mode": "practice", "deck": "uno"}, "There is no such deck."),
        ({"mode": "classic", "deck": "flip"}, "Quick matches are played with the classic deck."),
    ],
)
def test_a_match_that_cannot_be_had_with_a_deck_is_not_dealt(asked, why):
    answer = client_of(member("mina")).post("/play/", asked)
    assert (answer.status_code, answer.context["refusal"].message, Match.objects.count()) == (400, why, 0)


def test_someone_who_goes_after_a_knock_out_is_dealt_the_series_next_hand(clock):
    pass_time(clock, 20)
    room = open_room(member("mina"), gone := guest("Bo"), guest("Al"), deck="no_mercy", target=1000)
    match = tables.rig(start(room), "red-draw2 red-1", "blue-1 " * 23, "red-3")
    assert tables.send(match, 0, "play", "red-draw2") is None
    client_of(gone).post(f"/matches/{match.pk}/give-up/")
    assert tables.send(match, 2, "play", "red-3") is None
    pass_time(clock, 10)
    room.refresh_from_db()
    assert room.match != match and room.match.seats.filter(user=gone, live=True).exists()


def test_a_table_that_plays_again_takes_no_seat_from_someone_who_is_out_at_another(clock):
    pass_time(clock, 20)
    room, _ = gather(6, "rounds", table_size=3, play_on="on")
    going_on, voided = live(begin(room))
    assert tables.send(tables.rig(going_on, "red-1", "blue-2", "blue-3"), 0, "play", "red-1") is None
    ending.void(match_id=voided.pk, reason="A test.")
    pass_time(clock, 15)
    assert len(live(room)) == 2 and voided not in live(room)
    assert going_on.seats.filter(live=True).count() == 3
