"""Flip, No Mercy, and playing on."""

from collections import Counter
from random import Random

import pytest

from bench.harness import tables
from gameplay import bots, engine
from gameplay.arena.match import PLAYERS, play
from gameplay.bots import policy
from gameplay.bots.features import describe
from gameplay.bots.levels import BY_RULES_OF_THUMB, BY_TUNED_WEIGHTS
from gameplay.engine import Command, Phase, Rules
from gameplay.engine.commands import CHALLENGE, DRAW
from gameplay.engine.decks import DECKS
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY
from gameplay.matches import store
from tests.gameplay.bots.tables import NO_CLOCKS, Table, commands_of, positions, situation_of, some_rules

thoughtful = pytest.mark.parametrize("level", ["normal", "hard"])
every_level = pytest.mark.parametrize("level", bots.LEVELS)
other_decks = pytest.mark.parametrize("deck", [FLIP_DECK, NO_MERCY], ids=lambda deck: deck.name)


def flip(*hands, top="red-5/pink-5", draw="", **rules):
    return Table(*hands, top=top, draw=f"{draw} {'blue-9/teal-9 ' * 20}", deck=FLIP_DECK, **rules)


def no_mercy(*hands, **options):
    return Table(*hands, deck=NO_MERCY, **options)


def cards(count):
    """They do not fit the top card, and do nothing."""
    plain = [f"{color}-{number}" for number in "12346892" for color in ("blue", "green", "yellow")]
    return " ".join(plain[:count])


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_every_player_plays_to_the_end_under_any_rules_that_go_with_the_deck(deck):
    rng, kinds = Random(6), set()
    for _match in range(20):
        seats = rng.randint(2, deck.most_seats)
        players = rng.choices(list(PLAYERS.values()), k=seats)
        steps = list(play(players, some_rules(deck, seats, rng), rng, NO_CLOCKS))
        assert steps[-1].game.is_decided
        kinds |= {event["kind"] for step in steps for event in step.events}
    assert "finished" in kinds


@other_decks
def test_the_memory_keeps_step_and_what_it_knows_is_true(deck):
    rng, known = Random(7), 0
    for seats in (2, 5):
        rules = Rules.named(["seven_zero", "play_on"], deck)
        memory = bots.Memory(seats=seats, you=0, rules=rules)
        for step in play([PLAYERS["random"]] * seats, rules, rng, NO_CLOCKS):
            for event in step.events:
                memory.observe(engine.redact(event, [0]))
            assert len(memory.discards) == len(step.game.discards)
            for hand, remembered in zip(step.game.hands, memory.hands, strict=True):
                assert len(remembered) == len(hand)
                assert Counter(remembered.known) <= Counter(hand)
            known += len(memory.hands[1].known)
    assert known


@other_decks
def test_the_weights_and_the_features_have_the_same_names(deck):
    rng, described = Random(0), set()
    for seats in (2, 4) * 14:
        rules = some_rules(deck, seats, rng)
        steps = play([PLAYERS["random"]] * seats, rules, rng, NO_CLOCKS)
        for game, events in list(positions(steps))[:80]:
            view = engine.view_for(game, game.turn, game.now)
            if len(moves := policy.options(view)) > 1:
                situation = situation_of(game, events[:1])
                described |= {name for move in moves for name, _value in describe(move, situation)}
    tuned, by_thumb = BY_TUNED_WEIGHTS[deck], BY_RULES_OF_THUMB[deck].in_a_duel
    assert described == tuned.in_a_duel.keys() | tuned.in_a_crowd.keys()
    assert by_thumb.keys() - described <= BY_RULES_OF_THUMB[Rules().deck].in_a_duel.keys()


@every_level
def test_a_bot_that_went_out_on_a_flip_still_names_a_colour(level):
    table = flip("red-flip/pink-1", "blue-1/teal-1", "blue-2/teal-2", top="red-5/wild", play_on=True)
    assert table.do("play", "red-flip").game.phase is Phase.COLOR
    assert table.decisions(level) <= set(engine.legal_moves(table.game, 0, 0))


@thoughtful
def test_an_uncovered_wild_is_named_for_the_colour_that_is_held(level):
    hand = "red-flip/pink-1 blue-1/orange-1 blue-2/orange-2 blue-3/orange-3"
    table = flip(hand, "blue-1/teal-1 blue-2/pink-2 blue-3/purple-4", top="red-5/wild")
    assert table.do("play", "red-flip").decisions(level) == {Command("accept", color="orange")}


@thoughtful
@pytest.mark.parametrize(
    ("own", "theirs", "card"), [("wild", "teal-3", "red-flip"), ("teal-3", "wild", "red-1")]
)
def test_a_bot_flips_when_the_backs_favour_it(level, own, theirs, card):
    hand = f"red-flip/pink-1 red-1/pink-2 blue-2/{own} green-3/{own}"
    table = flip(hand, f"blue-4/{theirs} blue-6/{theirs} green-6/orange-2 green-7/purple-2")
    assert table.cards_played(level) == {card}


@pytest.mark.parametrize(("held", "named"), [("pink", "teal"), ("teal", "pink")])
def test_after_a_flip_hard_knows_the_hands_and_plays_to_what_its_rival_lacks(held, named):
    hand = "red-flip/purple-1 blue-1/pink-6 blue-2/teal-6 blue-3/pink-2 blue-4/teal-2"
    table = flip(hand, f"green-1/orange-6 green-2/{held}-8 green-3/{held}-9", top="red-5/orange-5")
    assert table.do("play", "red-flip").do("play", "orange-6").cards_played("hard") == {f"{named}-6"}


def test_hard_challenges_a_bluff_that_it_has_seen_and_no_honest_play():
    def answers(other):
        rival = f"green-1/wild-color green-2/{other} green-3/teal-9"
        table = flip("red-flip/pink-1 blue-1/pink-6 blue-2/teal-6", rival, top="red-5/orange-5")
        return table.do("play", "red-flip").do("play", "wild-color", "teal").decisions("hard")

    assert (answers("orange-1"), answers("purple-1")) == ({CHALLENGE}, {Command("accept")})


def test_the_next_flip_is_known_to_uncover_the_last():
    table = flip("red-flip/pink-1 blue-1/pink-flip blue-2/teal-6", "green-1/pink-2 green-2/teal-1")
    table.do("play", "red-flip").do("play", "pink-2")
    assert situation_of(table.game, table.events).memory.underneath == table.do("play", "pink-flip").game.top


@every_level
def test_a_bot_stacks_rather_than_be_knocked_out(level):
    table = no_mercy(f"wild-draw6 {cards(5)}", f"wild-draw10 {cards(19)}").do("play", "wild-draw6", "red")
    assert table.cards_played(level) == {"wild-draw10"}


@thoughtful
def test_a_heavy_hand_is_knocked_out(level):
    assert no_mercy(f"red-1 wild-draw10 wild-draw10 {cards(4)}", cards(15)).cards_played(level) == {
        "wild-draw10"
    }


@thoughtful
def test_a_duellist_does_not_turn_four_cards_on_itself(level):
    assert no_mercy(f"red-1 wild-reverse4 {cards(4)}", cards(6)).cards_played(level) == {"red-1"}


@thoughtful
def test_a_heavy_hand_is_swapped_away_and_a_light_one_is_kept(level):
    assert no_mercy(f"red-7 red-1 {cards(18)}", cards(3)).cards_played(level) == {"red-7"}
    assert no_mercy(f"red-7 {cards(2)}", cards(20)).decisions(level) == {DRAW}


@thoughtful
def test_a_roulettes_victim_names_a_colour(level):
    table = no_mercy(f"wild-roulette {cards(4)}", cards(5)).do("play", "wild-roulette")
    [command] = commands_of(level, table.game, table.events)
    assert command in engine.legal_moves(table.game, 1, 0)


def test_a_roulettes_cards_are_remembered_and_so_is_a_penalty_that_went_unanswered():
    table = no_mercy(f"wild-roulette red-draw4 {cards(4)}", cards(5), draw="wild-draw6 blue-7 red-3")
    table.do("play", "wild-roulette").do("accept", color="red")
    assert situation_of(table.game, table.events).memory.hands[1].known == ["wild-draw6", "blue-7", "red-3"]

    table = no_mercy(f"red-draw4 {cards(6)}", cards(7)).do("play", "red-draw4")
    situation = situation_of(table.game, table.events)
    answers = situation.sets.drawing_at_least[4]
    assert [bool(each & answers) for each in situation.memory.hands[1].cards] == [False] * 7 + [True] * 4


def test_with_every_card_seen_a_bot_still_has_odds():
    table = no_mercy(f"red-1 red-2 {cards(3)}", cards(5))
    every_card = [*NO_MERCY.face_of] * 8
    table.events = [{"kind": "dealt", "cards": [*every_card, "red-5"]}]
    assert table.cards_played("hard") <= {"red-1", "red-2"}


@other_decks
def test_the_autopilot_and_the_house_play_a_live_match_to_its_end(deck, pair, clock):
    match = tables.deal(pair[0], "hard", "normal", rules=Rules.named(["play_on"], deck), clocks=NO_CLOCKS)
    assert tables.send(match, 0, "leave") is None
    for _move in range(3000):
        if (snapshot := store.load(match.pk)).over:
            break
        tables.pass_time(clock, 4, stride=4)
    assert snapshot.game.is_decided
