from random import Random

import pytest

from gameplay import bots, engine
from gameplay.arena.match import PLAYERS, play
from gameplay.engine import HOUSE_RULES, Rules
from gameplay.engine.cards import two_faced
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY
from gameplay.presets import PRESETS
from tests.gameplay.bots.tables import EVERY_RULE_SET, NO_CLOCKS, commands_of, deciders, positions, some_rules


def with_other_secrets(game, events, viewer, rng):
    """The same table as the viewer sees it, with everything that it cannot see changed."""
    twin = game.copy()
    hidden = [seat for seat in range(len(game.hands)) if not game.rules.are_partners(viewer, seat)]
    cards = twin.draw_pile + [card for seat in hidden for card in twin.hands[seat]]
    rng.shuffle(cards)

    def in_place_of(card, faces):
        return two_faced(str(faces.pop()), card.back) if game.rules.deck.is_two_faced else faces.pop()

    for seat, hand in enumerate(game.hands):
        # An open hand keeps its faces and its backs, but not which goes with which.
        faces = cards if seat in hidden else rng.sample(hand, len(hand))
        twin.hands[seat] = [in_place_of(card, faces) for card in hand]
    twin.draw_pile, twin.seed = [in_place_of(card, cards) for card in game.draw_pile], rng.randbytes(32)
    if game.challengeable:
        twin.challengeable = game.challengeable._replace(bluff=not game.challengeable.bluff)

    def retold(event):
        if event["kind"] == "dealt":
            return event | {"hands": [["wild"] * 7 for _hand in event["hands"]]}
        is_secret_draw = event["kind"] == "drew" and event["seat"] in hidden and event["why"] != "roulette"
        if is_secret_draw or event["kind"] in ("reshuffled", "knocked_out"):
            return event | {"cards": ["wild"] * event["count"]}
        return event

    return twin, [retold(event) for event in events]


def count_blind_choices(level, game, events, rng):
    """Checks the choice of each seat that has one, and counts those for which the hands did differ."""
    changed = 0
    for seat in deciders(game):
        twin, retold = with_other_secrets(game, events, seat, rng)
        changed += list(map(sorted, twin.hands)) != list(map(sorted, game.hands))
        assert commands_of(level, twin, retold, seat=seat) == commands_of(level, game, events, seat=seat)
    return changed


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("rules", [Rules(), Rules.named(HOUSE_RULES), Rules(teams=True)], ids=str)
def test_changing_the_hidden_cards_never_changes_a_choice(level, rules):
    rng, changed = Random(1), 0
    for seats in (4, 4) if rules.teams else (2, 4, 7):
        for game, events in positions(play([PLAYERS[level]] * seats, rules, rng)):
            changed += count_blind_choices(level, game, events, rng)
    assert changed > 50


@pytest.mark.parametrize(
    "rules",
    [
        *(preset.rules for preset in PRESETS.values() if preset.rules.names),
        Rules(deflect=True, same_number=True, number_finish=True, jump_in=True, teams=True),
        Rules.named(["seven_zero", "play_on"], FLIP_DECK),
        Rules.named(["teams"], FLIP_DECK),
        Rules.named([], NO_MERCY),
    ],
    ids=lambda rules: "+".join([rules.deck.name, *rules.names]),
)
def test_hard_stays_blind_under_the_presets_and_in_teams(rules):
    rng = Random(4)
    steps = play([PLAYERS["hard"]] * 4, rules, rng, NO_CLOCKS)
    assert sum(count_blind_choices("hard", game, events, rng) for game, events in positions(steps)) > 15


def test_two_hard_bots_do_not_wait_each_other_out_with_no_clocks():
    for number in range(10):
        steps = play([PLAYERS["hard"]] * 2, Rules(seven_zero=True), Random(number), NO_CLOCKS)
        assert len(list(steps)) < 400


def test_every_player_finishes_under_any_mix_of_rules_with_no_clocks():
    rng, kinds = Random(5), set()
    for _match in range(60):
        seats = rng.choice([2, 3, 4, 4, 7, 10])
        rules = some_rules(CLASSIC, seats, rng)
        names = rng.choices(list(PLAYERS), k=seats)
        steps = list(play([PLAYERS[name] for name in names], rules, rng, NO_CLOCKS))
        events = [event for step in steps for event in step.events]
        assert [] in steps[-1].game.hands
        assert {names[event["seat"]] for event in events if event["kind"] == "exposed"} <= {"easy"}
        kinds |= {event["kind"] for event in events}
    assert {"jumped", "deflected"} <= kinds


@pytest.mark.parametrize("rules", EVERY_RULE_SET, ids=lambda rules: "+".join(rules.names) or "plain")
def test_every_level_can_take_over_any_seat_at_any_moment(rules):
    rng = Random(2)
    for seats in (4,) if rules.teams else (2, 10):
        for game, events in positions(play([PLAYERS["random"]] * seats, rules, rng)):
            listed = engine.legal_moves(game, game.turn, game.now)
            for level in bots.LEVELS:
                *calls, decision = commands_of(level, game, events)
                assert decision in listed
                assert decision.do not in ("uno", "catch")
                assert [call.do for call in calls if call in listed] == ["uno"] * len(calls)


@pytest.mark.parametrize("level", [level for level in bots.LEVELS if not bots.LEVELS[level].remembers])
def test_a_level_that_needs_no_memory_plays_the_same_without_one(level):
    for game, events in positions(play([PLAYERS[level]] * 3, Rules(), Random(3))):
        assert commands_of(level, game, []) == commands_of(level, game, events)
