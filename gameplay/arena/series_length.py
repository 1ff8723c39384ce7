"""The median number of hands in a series, by deck, seats and target.

For each deck and number of seats, `normal` bots played 1,500 hands with no house rule and no match limit. For
each target, 4,001 series were then drawn at random from those hands, each until one seat led with a total
that reached it. `python -m bench.series_length --deck NAME` does this again, in a few minutes.
"""

from gameplay.engine.cards import Deck
from gameplay.engine.decks import DEFAULT_DECK

_MEDIAN_HANDS = {
    "classic": {
        2: {200: 7, 300: 11, 500: 19, 1000: 39},
        3: {200: 5, 300: 7, 500: 13, 1000: 29},
        4: {200: 3, 300: 5, 500: 10, 1000: 23},
        5: {200: 2, 300: 4, 500: 8, 1000: 19},
        6: {200: 2, 300: 3, 500: 6, 1000: 16},
        7: {200: 1, 300: 2, 500: 6, 1000: 15},
        8: {200: 1, 300: 2, 500: 4, 1000: 12},
        9: {200: 1, 300: 1, 500: 4, 1000: 10},
        10: {200: 1, 300: 1, 500: 3, 1000: 9},
    },
    "flip": {
        2: {200: 6, 300: 9, 500: 15, 1000: 31},
        3: {200: 4, 300: 6, 500: 11, 1000: 23},
        4: {200: 2, 300: 4, 500: 7, 1000: 17},
        5: {200: 2, 300: 3, 500: 6, 1000: 14},
        6: {200: 1, 300: 2, 500: 4, 1000: 12},
        7: {200: 1, 300: 1, 500: 4, 1000: 10},
        8: {200: 1, 300: 1, 500: 3, 1000: 8},
        9: {200: 1, 300: 1, 500: 2, 1000: 7},
        10: {200: 1, 300: 1, 500: 1, 1000: 6},
    },
    "no_mercy": {
        2: {200: 1, 300: 2, 500: 3, 1000: 7},
        3: {200: 1, 300: 1, 500: 1, 1000: 4},
        4: {200: 1, 300: 1, 500: 1, 1000: 3},
        5: {200: 1, 300: 1, 500: 1, 1000: 2},
        6: {200: 1, 300: 1, 500: 1, 1000: 1},
    },
}


def about_how_many_hands(*, seats: int, target: int, deck: Deck = DEFAULT_DECK) -> int:
    """A room may hold more people than its deck seats."""
    return _MEDIAN_HANDS[deck.name][min(seats, deck.most_seats)][target]
