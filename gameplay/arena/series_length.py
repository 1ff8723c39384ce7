"""The median number of hands in a series, by seats and target.

For each number of seats, `normal` bots played 1,500 hands with no house rule and no match limit. For each
target, 4,001 series were then drawn at random from those hands, each until one seat led with a total that
reached it. `python -m bench.series_length` does this again, in about two minutes.
"""

_MEDIAN_HANDS = {
    2: {200: 7, 300: 11, 500: 19, 1000: 39},
    3: {200: 5, 300: 7, 500: 13, 1000: 29},
    4: {200: 3, 300: 5, 500: 10, 1000: 23},
    5: {200: 2, 300: 4, 500: 8, 1000: 19},
    6: {200: 2, 300: 3, 500: 6, 1000: 16},
    7: {200: 1, 300: 2, 500: 6, 1000: 15},
    8: {200: 1, 300: 2, 500: 4, 1000: 12},
    9: {200: 1, 300: 1, 500: 4, 1000: 10},
    10: {200: 1, 300: 1, 500: 3, 1000: 9},
}


def about_how_many_hands(*, seats: int, target: int) -> int:
    return _MEDIAN_HANDS[seats][target]
