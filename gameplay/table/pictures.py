"""Which picture shows a card, and the id by which a page points to it."""

from functools import cache
from typing import NamedTuple

from gameplay.engine import decks
from gameplay.engine.cards import Card, Color, Deck, Face, Suit


class Picture(NamedTuple):
    card: Card
    suit: Suit | None  # of a wild, the one that it has named
    face: Face
    dark_suits: tuple[Suit, ...]  # a deck's second side is drawn dark, and its wilds show these

    @property
    def id(self) -> str:
        """By numbers, which keeps a hand short on the wire and cards' names out of the page."""
        if self.suit is None:
            return f"{'d' if self.dark_suits else 'c0'}-{self.glyph}"
        colors = dict.fromkeys(color for deck in decks.DECKS.values() for color in deck.suits)
        return f"c{[None, *colors].index(self.suit.name)}-{self.glyph}"

    @property
    def glyph(self) -> int:
        faces = dict.fromkeys(face.name for deck in decks.DECKS.values() for face in deck.face_of.values())
        return list(faces).index(self.face.name)


@cache
def of_deck(deck: Deck) -> list[Picture]:
    return [
        Picture(card, suit, face, side.suits if number else ())
        for number, side in enumerate(deck.sides)
        for card, color, face in side.cards()
        for suit in ([deck.suits[color]] if color else [None, *side.suits])
    ]


def of_card(card: Card, named: Color | None = None, dark: bool = False) -> Picture | None:
    def likeness(each: Picture) -> tuple[bool, bool, bool]:
        return bool(each.suit and each.suit.name == named), not each.suit, bool(each.dark_suits) == dark

    found = (each for deck in decks.DECKS.values() for each in of_deck(deck) if each.card == card)
    return max(found, key=likeness, default=None)


@cache
def picture_id(card: Card, named: Color | None, dark: bool = False) -> str:
    """A wild takes a rim of the colour that it has named, and `back` is a card face down.

    `dark` chooses between the two pictures of a card that is on both sides.
    """
    picture = of_card(card, named, bool(dark))
    return picture.id if picture else "c-back"
