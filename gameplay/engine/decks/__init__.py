"""The decks that there are, one module each."""

from gameplay.engine.cards import Card, Color, Deck
from gameplay.engine.decks.classic import CLASSIC

DECKS = {deck.name: deck for deck in (CLASSIC,)}
DEFAULT_DECK = CLASSIC


def with_card(card: Card) -> Deck | None:
    return next((deck for deck in DECKS.values() if card in deck.face_of), None)


def with_color(color: Color) -> Deck | None:
    return next((deck for deck in DECKS.values() if color in deck.suits), None)
