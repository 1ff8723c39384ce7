"""What the shared screen is told of the other decks, and of places."""

import pytest

from bench.harness import tables
from gameplay.engine.cards import read_card
from gameplay.matches import store
from gameplay.matches.table_view import Lineup
from gameplay.table.glance import glance
from gameplay.table.pictures import picture_id
from rooms.screen.scenes import state_of
from tests.rooms.scenes import pass_time, start
from tests.rooms.tournaments.scenes import gather


@pytest.fixture(autouse=True)
def running_site(db, clock):
    pass_time(clock, 20)


def dealt(**settings):
    room, _people = gather(3, "table", **settings)
    return room, tables.without_waiting(start(room))


def seen(match):
    return glance("en", Lineup.of(match), store.load(match.pk), 0)


def pictures(cards, dark=False):
    return [picture_id(card, None, dark) for card in cards.split()]


def test_a_classic_table_brings_none_of_it():
    room, match = dealt()
    html = state_of(room, room.code, None).scene.html
    assert [word for word in ("<symbol", "screen-decks", "hand-backs", "meter") if word in html] == []
    assert not seen(match).keys() & {"backs", "places", "limit"}


def test_it_sees_the_backs_and_a_flip_turns_them():
    room, match = dealt(deck="flip")
    assert f'id="{picture_id("wild", None, True)}"' in state_of(room, room.code, None).scene.html
    hands = ("red-flip/teal-2 wild/pink-1", "blue-3/wild green-4/orange-9", "red-7/purple-5")
    tables.rig(match, *hands, top="red-5/wild", draw_pile=[read_card("blue-8/teal-8")])
    before = seen(match)
    assert before["backs"][:2] == [pictures("pink-1 teal-2"), pictures("orange-9 wild", dark=True)]
    assert (before["side"], [before["pile_back"]]) == ("light", pictures("teal-8"))
    assert tables.send(match, 0, "play", "red-flip") is None
    after = seen(match)
    assert after["backs"][:2] == [pictures("wild"), pictures("green-4 blue-3")]
    assert (after["side"], after["color"]) == ("dark", None)
    assert f'"#{picture_id("wild", None, True)}"' in after["top"]


def test_hidden_faces_their_order_and_their_pairing_change_nothing_that_it_is_sent():
    def sent(first, second, pile):
        _room, match = dealt(deck="flip")
        hands = (f"red-draw1/teal-2 {first}", second, "red-7/purple-5")
        tables.rig(match, *hands, top="red-5/pink-5", draw_pile=list(map(read_card, pile.split())))
        glances = [seen(match)]
        assert tables.send(match, 0, "play", "red-draw1") is None
        return [each | {"match": 0} for each in (*glances, seen(match))]

    assert sent(
        "blue-1/pink-1 green-2/orange-2", "blue-3/teal-3 wild/pink-4", "red-8/teal-8 red-9/teal-9 red-1/wild"
    ) == sent(
        "blue-1/orange-2 yellow-6/pink-1",
        "red-2/pink-4 red-2/teal-3",
        "wild/teal-8 red-3/teal-9 red-4/pink-7",
    )


def test_it_is_shown_a_roulettes_cards_but_no_other_draw_and_no_knocked_out_hand():
    _room, match = dealt(deck="no_mercy")
    pile = ["blue-1", "wild-draw6", "red-3", "yellow-4", "red-6", "green-6"]
    tables.rig(match, "wild-roulette red-1 red-2", "green-9 " * 22, "blue-2 blue-7", draw_pile=pile)
    assert seen(match)["tense"]
    assert tables.send(match, 0, "play", "wild-roulette") is None
    assert tables.send(match, 1, "accept", color="red") is None
    after = seen(match)
    drew, knocked_out = (each for each in after["events"] if each["kind"] in ("drew", "knocked_out"))
    assert drew["pictures"] == pictures("blue-1 wild-draw6 red-3")
    assert knocked_out == {"kind": "knocked_out", "seat": 1, "count": 25}
    assert (after["places"], after["knocked_out"], after["tense"]) == ([None, "3rd", None], (1,), False)
    assert tables.send(match, 2, "draw") is None
    assert not any("pictures" in each for each in seen(match)["events"])


def test_a_classic_table_that_plays_on_has_places_and_needs_no_more_art():
    room, match = dealt(play_on="on")
    html = state_of(room, room.code, None).scene.html
    assert "screen-decks" in html and "<symbol" not in html
    tables.rig(match, "red-1", "blue-2 blue-3", "green-2 green-3")
    assert tables.send(match, 0, "play", "red-1") is None
    assert seen(match)["places"] == ["1st", None, None]
