import inspect

import pytest

from bench import tune_bots
from bench.tuning.guesses import GUESSES, first_weights
from gameplay.engine.decks import DEFAULT_DECK


def learnt(weights, deck, *, games, seed="tune"):
    [(after, _won)] = tune_bots.learn(weights, deck, 2, rounds=1, games=games, step=50, seed=seed)
    return after


def test_it_learns_that_drawing_needlessly_loses():
    after = learnt({"draw": (-1.0,), "challenge": (0.0,)}, DEFAULT_DECK, games=100)
    assert after["draw"][0] < -1
    assert after["challenge"] == (0,)


@pytest.mark.parametrize("deck", GUESSES, ids=lambda deck: deck.name)
def test_a_seed_gives_the_same_weights_and_another_seed_others(deck):
    first, again, other = (learnt(first_weights(deck, "duel"), deck, games=3, seed=seed) for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize("module", tune_bots.MODULES.values(), ids=tune_bots.MODULES)
def test_it_writes_the_weights_as_they_are_shipped(module):
    assert tune_bots.source({"duel": module.DUEL, "crowd": module.CROWD}) == inspect.getsource(module)
