"""Nothing assumes the classic deck: this one shares no colour with it, and has other hands and penalties."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from django.template.loader import render_to_string

from bench.harness.people import client_of
from bench.harness.tables import deal, play_to_the_end, rig
from gameplay import engine, verify
from gameplay.arena.match import PLAYERS, play
from gameplay.deeds.counting import by_user
from gameplay.engine import HOUSE_RULES, Clocks, Rules, history, seating
from gameplay.engine.cards import Deck, Side, read_card
from gameplay.engine.decks import DECKS, classic
from gameplay.engine.rules import cards_in_play
from gameplay.matches import store
from gameplay.matches.table_view import Lineup, as_json, table_view
from gameplay.referee import judge
from gameplay.templatetags.cards import deck_art
from tests.gameplay.bots.tables import memory_of


def suits(*names):
    return tuple(replace(classic.SUITS[0], name=name, title=name.title()) for name in names)


DRAW_FIVE = replace(classic.DRAW_TWO, name="draw5", title="Draw Five", draws=5, points=25)
WILD_DRAW_SIX = replace(classic.WILD_DRAW_FOUR, name="wild-draw6", title="Wild Draw Six", draws=6)
FACES = (WILD_DRAW_SIX, DRAW_FIVE, *classic.NUMBERS[1:], classic.REVERSE, classic.DISCARD_ALL)
SMALL = Deck(
    name="small",
    title="Small",
    line="Few cards.",
    sides=(Side(suits("plum", "purple", "teal"), FACES),),
    hand_size=5,
    most_seats=6,
    always=("stacking",),
    never=("teams",),
)
RULES = Rules.named([], SMALL)


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(DECKS, SMALL.name, SMALL)


@pytest.mark.parametrize("number", range(12))
def test_bots_play_it_and_their_memory_and_the_history_keep_step(number):
    rng = Random(number)
    rules = Rules.named([name for name in HOUSE_RULES if rng.random() < 0.4], SMALL)
    steps = list(play([PLAYERS[name] for name in ("hard", "normal", "easy")], rules, rng))
    assert [len(hand) for hand in steps[0].game.hands] == [5, 5, 5]
    rebuilt, events = history.before_the_deal(steps[-1].game), []
    for step in steps:
        game, events = step.game, events + step.events
        assert Counter(sum(game.hands, game.draw_pile + game.discards)) == Counter(cards_in_play(rules))
        assert game.color in ("plum", "purple", "teal")
        assert engine.Game.load(json.loads(json.dumps(game.dump()))) == game
        rebuilt = history.after(rebuilt, step.at, step.events)
        for field in ("hands", "discards", "color", "pending", "challengeable"):
            assert getattr(rebuilt, field) == getattr(game, field)
        memory = memory_of(engine.view_for(game, 0, step.at), events)
        assert [len(hand) for hand in memory.hands] == [len(hand) for hand in game.hands]


def test_its_own_rules_hold_unlisted_and_its_cards_have_their_own_worth():
    plays = [{"at": 1, "seat": 0, "do": "play", "card": "plum-draw5"}]
    plays += [{"at": 2, "seat": 1, "do": "play", "card": "teal-draw5"}]
    hands = [["plum-draw5", "purple-draw5"], ["teal-draw5", "teal-1"]]
    verdict = judge({"name": "", "deck": "small", "top": "plum-1", "hands": hands, "steps": plays})
    assert (verdict["refused"], verdict["pending"], RULES.names) == ([], 10, [])
    assert SMALL.points(hands[1]) == 26


@pytest.mark.parametrize(("seats", "rules", "cause"), [(7, [], "2 to 6 seats"), (4, ["teams"], "with teams")])
def test_it_is_not_dealt_at_a_table_that_it_does_not_suit(seats, rules, cause):
    with pytest.raises(ValueError, match=cause):
        engine.deal(seed=bytes(32), seats=seats, rules=Rules.named(rules, SMALL), clocks=Clocks())


def test_a_live_match_shows_counts_replays_and_verifies(pair):
    match, client = deal(*pair, rules=RULES), client_of(pair[0])
    page = client.get(match.get_absolute_url()).text
    assert len(re.findall("<button data-card=", page)) == 5
    assert re.findall(r'<button[^>]* data-color="(\w+)"', page) == list(SMALL.suits)
    play_to_the_end(match)
    assert by_user(match)[pair[0].pk]["card"]
    assert client.get(f"/matches/{match.pk}/replay/?at=3").status_code == 200
    checked = verify.check(verify.read(client.get(f"/matches/{match.pk}/record.json").content))
    assert (checked.rules, checked.hands) == (RULES, store.load(match.pk).game.hands)


def test_no_two_cards_of_any_deck_share_a_picture():
    cards = {card for deck in DECKS.values() for card in deck.face_of}
    assert {"plum-1", "purple-1", "red-1"} <= cards
    pictures = {
        re.search('"#(.+?)"', render_to_string("parts/card.html", {"card": card}))[1] for card in cards
    }
    assert len(pictures) == len(cards)
    art = render_to_string("parts/card_art.html") + "".join(map(deck_art, DECKS.values()))
    assert pictures <= set(re.findall(' id="(.+?)"', art))


def test_the_turn_passes_over_a_seat_that_is_out():
    assert [seating.seat_after([3, 0, 0, 2], 0, way) for way in (1, -1)] == [3, 3]
    assert seating.is_duel([3, 0, 0, 2])


def test_only_a_decks_own_module_names_its_cards_in_the_code_that_plays():
    root = Path(engine.__file__).parents[1]
    names = "|".join([*classic.CLASSIC.suits, *(card for card in classic.CLASSIC.face_of if "-" in card)])
    folders = ("engine", "bots", "arena", "matches", "table", "replay", "deeds", "verify")
    code = [path for folder in folders for path in (root / folder).glob("*.py")]
    # A house rule's example is only a picture.
    naming = re.compile(rf'(?<!example=)"(?:{names})"')
    assert len(code) > 50
    assert [path.name for path in code if naming.search(path.read_text())] == []


def test_a_programs_state_in_flip_has_the_backs_and_is_the_same_whichever_faces_they_go_with(pair):
    match = deal(*pair, rules=Rules(deck=DECKS["flip"]))

    def state(own, other, pile):
        rig(match, own, other, top="red-5/teal-5", draw_pile=list(map(read_card, pile.split())))
        return as_json(table_view(Lineup.of(match), store.load(match.pk), 0, 0))

    seen = state("red-1/wild red-2/pink-3", "blue-1/teal-1 blue-2/pink-2", "red-9/teal-9 red-8/teal-8")
    assert seen == state("red-2/wild red-1/pink-3", "wild/pink-2 red-7/teal-1", "wild/teal-9 red-3/pink-1")
    assert [seat["backs"] for seat in seen["seats"]] == [("pink-3", "wild"), ("pink-2", "teal-1")]
    named = {"deck": "flip", "side": "light", "pile_back": "teal-9", "phase": "turn", "out": []}
    assert named.items() <= seen.items()
