"""The decks that there are, one module each."""

from gameplay.engine.cards import Card, Color, Deck
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY

DECKS = {deck.name: deck for deck in (CLASSIC, FLIP_DECK, NO_MERCY)}
DEFAULT_DECK = CLASSIC


def with_card(card: Card) -> Deck | None:
    return next((deck for deck in DECKS.values() if card in deck.face_of), None)


def with_color(color: Color) -> Deck | None:
    return next((deck for deck in DECKS.values() if color in deck.suits), None)
