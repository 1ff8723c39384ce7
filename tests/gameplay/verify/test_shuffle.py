import re
from collections import Counter
from itertools import permutations
from math import sqrt

import pytest
from django.conf import settings

from gameplay import engine
from gameplay.engine import Clocks, Rules, shuffle
from gameplay.engine.decks import DECKS
from gameplay.engine.rules import cards_in_play

GUIDE = (settings.ASSETS_DIR / "docs/players/fairness.md").read_text(encoding="utf-8")


def seeds(count):
    return (number.to_bytes(32) for number in range(count))


def looks_uniform(counts, *, cells, freedom=None):
    """Pearson's chi-squared, within four standard deviations of its mean."""
    expected, freedom = counts.total() / cells, freedom or cells - 1
    statistic = sum(count**2 for count in counts.values()) / expected - counts.total()
    return abs(statistic - freedom) < 4 * sqrt(2 * freedom)


def orders_of_four(shuffled):
    return Counter(tuple(shuffled("abcd", seed, 0)) for seed in seeds(24_000))


def test_every_order_of_four_cards_is_as_likely():
    orders = orders_of_four(shuffle.shuffled)
    assert orders.keys() == set(permutations("abcd"))
    assert looks_uniform(orders, cells=24)


def test_that_measure_would_notice_the_usual_mistake():
    def swapping_with_any_place(cards, seed, _number):
        pile, words = list(cards), shuffle._words(seed, "")
        for place in range(len(pile)):
            other = shuffle._below(len(pile), words)
            pile[place], pile[other] = pile[other], pile[place]
        return pile

    assert not looks_uniform(orders_of_four(swapping_with_any_place), cells=24)


@pytest.mark.parametrize("varied", ["seed", "number"])
def test_every_card_is_as_likely_in_every_place(varied):
    inputs = (
        (seed, 0) if varied == "seed" else (bytes(32), number) for number, seed in enumerate(seeds(3000))
    )
    placings = Counter(pair for each in inputs for pair in enumerate(shuffle.shuffled(range(108), *each)))
    assert looks_uniform(placings, cells=108 * 108, freedom=108 * 107)


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_every_seat_is_as_likely_to_start(seats):
    assert looks_uniform(Counter(shuffle.first_seat(seats, seed) for seed in seeds(10_000)), cells=seats)


def test_a_word_that_would_favour_small_results_is_passed_over():
    assert shuffle._below(3, iter([2**32 - 1, 2**32 - 2])) == 2


def test_the_program_in_the_guide_deals_as_the_engine_does():
    guide = {}
    exec(re.search("```python\n(.*?)```", GUIDE, re.DOTALL)[1], guide)
    for number, seed in enumerate(seeds(50)):
        assert guide["shuffle"](guide["DECK"], seed, number) == shuffle.shuffled(
            cards_in_play(Rules()), seed, number
        )
        assert guide["below"](10, guide["words"](seed, "first")) == shuffle.first_seat(10, seed)


def test_the_worked_example_in_the_guide_is_right():
    seed = bytes(range(32))
    game, _events = engine.deal(seed=seed, seats=4, rules=Rules(), clocks=Clocks())
    for fact in (seed.hex(), shuffle.seed_hash(seed), *map(" ".join, (*game.hands[:2], game.discards))):
        assert f"`{fact}`" in GUIDE
    assert f"| First seat | {game.turn} |" in GUIDE


def test_the_guides_words_lay_out_and_pair_the_other_decks_as_the_engine_does():
    def laid_out(row, deck):
        colors, faces, wilds = re.search(rf"\| {row} \| `(.+?)` \| `(.+?)` \| `(.+?)`", GUIDE).groups()
        names = [f"{color}-{face}" for color in colors.split() for face in faces.split()] + wilds.split()
        return [name for name in names for _copy in range(DECKS[deck].face_of[name].copies)]

    seed = bytes(range(32))
    backs = shuffle.shuffled(laid_out("Flip, dark", "flip"), seed, "backs")
    paired = map("{}/{}".format, laid_out("Flip, light", "flip"), backs)
    for deck, cards in (("flip", list(paired)), ("no_mercy", laid_out("No Mercy", "no_mercy"))):
        _game, events = engine.deal(seed=seed, seats=6, rules=Rules(deck=DECKS[deck]), clocks=Clocks())
        assert [card for hand in events[0]["hands"] for card in hand] == shuffle.shuffled(cards, seed, 0)[:42]
