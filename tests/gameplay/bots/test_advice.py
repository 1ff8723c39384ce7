import pytest

from bench.harness import tables
from bench.harness.random_matches import lineup
from gameplay.engine import Command, Rules
from gameplay.engine.decks import DECKS
from gameplay.replay.advice import advice_context
from gameplay.replay.moments import Advice, Replay


def test_naming_a_colour_is_put_in_words():
    advice = Advice(Command("accept", color="teal"), Command("accept", color="pink"), by_autopilot=False)
    said = advice_context(advice, lineup(2))
    assert (said["suggested"], said["made"], said["same"]) == ("Choose Teal", "Choose Pink", False)


@pytest.mark.parametrize(
    ("deck", "hands", "top", "namer"),
    [
        ("flip", ["red-flip/pink-1 red-1/teal-1", "red-2/teal-2"], "red-5/wild", 0),
        ("no_mercy", ["wild-roulette red-1", "red-2 red-3"], "red-5", 1),
    ],
)
def test_a_replay_advises_whoever_had_to_name_a_colour(pair, deck, hands, top, namer):
    match = tables.rig(tables.deal(*pair, rules=Rules.named([], DECKS[deck])), *hands, top=top)
    assert tables.send(match, 0, "play", hands[0].split()[0].partition("/")[0]) is None
    advice = Replay(tables.play_to_the_end(match), pair[namer].pk).advice(1)
    assert {advice.suggested.do, advice.made.do} == {"accept"}
    assert advice.suggested.color in DECKS[deck].colors_beside(advice.made.color)
