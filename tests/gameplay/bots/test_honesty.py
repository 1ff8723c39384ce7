from random import Random

import pytest

from gameplay import bots, engine
from gameplay.arena.match import PLAYERS, play
from gameplay.engine import HOUSE_RULES, Rules
from tests.gameplay.bots.tables import EVERY_RULE_SET, commands_of, positions


def with_other_secrets(game, events, rng):
    """The same table as the seat on turn sees it, with everything that it cannot see changed."""
    twin = game.copy()
    hidden = [seat for seat in range(len(game.hands)) if not game.rules.are_partners(game.turn, seat)]
    cards = twin.draw_pile + [card for seat in hidden for card in twin.hands[seat]]
    rng.shuffle(cards)
    for seat in hidden:
        twin.hands[seat] = [cards.pop() for _card in twin.hands[seat]]
    twin.draw_pile, twin.seed = cards, rng.randbytes(32)
    if game.draw_four:
        twin.draw_four = game.draw_four._replace(bluff=not game.draw_four.bluff)

    def retold(event):
        if event["kind"] == "dealt":
            return event | {"hands": [["wild"] * 7 for _hand in event["hands"]]}
        if event["kind"] == "reshuffled" or (event["kind"] == "drew" and event["seat"] in hidden):
            return event | {"cards": ["wild"] * event["count"]}
        return event

    return twin, [retold(event) for event in events]


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("rules", [Rules(), Rules.named(HOUSE_RULES), Rules(teams=True)], ids=str)
def test_changing_the_hidden_cards_never_changes_a_choice(level, rules):
    rng, changed = Random(1), 0
    for seats in (4, 4) if rules.teams else (2, 4, 7):
        for game, events in positions(play([PLAYERS[level]] * seats, rules, rng)):
            twin, retold = with_other_secrets(game, events, rng)
            changed += twin.hands != game.hands
            assert commands_of(level, twin, retold) == commands_of(level, game, events)
    assert changed > 50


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


@pytest.mark.parametrize("level", [level for level in bots.LEVELS if not bots.needs_memory(level)])
def test_a_level_that_needs_no_memory_plays_the_same_without_one(level):
    for game, events in positions(play([PLAYERS[level]] * 3, Rules(), Random(3))):
        assert commands_of(level, game, []) == commands_of(level, game, events)
