"""Sets of cards as whole numbers, a bit for each of the 108, so that counting them is nearly free."""

from collections.abc import Callable, Iterable

from gameplay.engine.cards import COLOR_OF, COLORS, DECK, FACE_OF, Card, Color

CardSet = int


def _where(test: Callable[[Card], bool]) -> CardSet:
    return sum(1 << place for place, card in enumerate(DECK) if test(card))


ANY_CARD = _where(bool)
WILDS = _where(lambda card: COLOR_OF[card] is None)
COPIES = {card: _where(card.__eq__) for card in DECK}
OF_COLOR = {color: sum(COPIES[card] for card in COPIES if COLOR_OF[card] == color) for color in COLORS}
SAME_FACE = {top: sum(COPIES[card] for card in COPIES if FACE_OF[card] == FACE_OF[top]) for top in COPIES}


def playable_on(top: Card, color: Color) -> CardSet:
    return WILDS | OF_COLOR[color] | SAME_FACE[top]


def all_but(seen: Iterable[Card]) -> CardSet:
    unseen = ANY_CARD
    for card in seen:
        copies = unseen & COPIES[card]
        unseen ^= copies & -copies
    return unseen
