"""Sets of cards as whole numbers, a bit for each card there is, so that counting them is nearly free."""

from collections.abc import Callable, Iterable

from gameplay.engine import Rules
from gameplay.engine.cards import COLOR_OF, COLORS, DISCARD_ALL, EVERY_CARD, FACE_OF, NUMBERS, Card, Color

CardSet = int


def _where(test: Callable[[Card], bool]) -> CardSet:
    return sum(1 << place for place, card in enumerate(EVERY_CARD) if test(card))


ANY_CARD = _where(bool)
WILDS = _where(lambda card: COLOR_OF[card] is None)
NUMBER_CARDS = _where(lambda card: FACE_OF[card] in NUMBERS)
DISCARD_ALLS = _where(lambda card: FACE_OF[card] == DISCARD_ALL)
COPIES = {card: _where(card.__eq__) for card in EVERY_CARD}
OF_COLOR = {color: sum(COPIES[card] for card in COPIES if COLOR_OF[card] == color) for color in COLORS}
SAME_FACE = {top: sum(COPIES[card] for card in COPIES if FACE_OF[card] == FACE_OF[top]) for top in COPIES}


def playable_on(top: Card, color: Color) -> CardSet:
    return WILDS | OF_COLOR[color] | SAME_FACE[top]


def deck_without(seen: Iterable[Card], rules: Rules) -> CardSet:
    unseen = (1 << len(rules.deck)) - 1  # every deck is a start of EVERY_CARD
    for card in seen:
        copies = unseen & COPIES[card]
        unseen ^= copies & -copies
    return unseen
