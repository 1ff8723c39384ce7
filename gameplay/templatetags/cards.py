"""The cards' pictures, which parts/card.html points to.

The document holds those of the default deck. A screen that shows any others brings them.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string

from gameplay.engine import decks
from gameplay.engine.cards import Card, Color, Deck, Face, Suit

register = template.Library()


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
def _pictures(deck: Deck) -> list[Picture]:
    return [
        Picture(card, suit, face, side.suits if number else ())
        for number, side in enumerate(deck.sides)
        for card, color, face in side.cards()
        for suit in ([deck.suits[color]] if color else [None, *side.suits])
    ]


def _picture(card: Card, named: Color | None = None, dark: bool = False) -> Picture | None:
    def likeness(each: Picture) -> tuple[bool, bool, bool]:
        return bool(each.suit and each.suit.name == named), not each.suit, bool(each.dark_suits) == dark

    found = (each for deck in decks.DECKS.values() for each in _pictures(deck) if each.card == card)
    return max(found, key=likeness, default=None)


def _draw(pictures: Iterable[Picture], besides: Iterable[Picture] = ()) -> str:
    """Nothing is drawn that `besides` has drawn already."""
    there = {each.id: each for each in besides}
    new = {each.id: each for each in pictures if each.id not in there}.values()
    if not new:
        return ""
    dark_suits = {suit.name: suit for each in new for suit in each.dark_suits}
    suits = {each.suit.name: each.suit for each in new if each.suit} | dark_suits
    glyphs = {each.glyph: each.face.glyph for each in new}
    for each in there.values():
        glyphs.pop(each.glyph, None)
        if each.suit:
            suits.pop(each.suit.name, None)
    context = {
        "pictures": new,
        "suits": suits.values(),
        "dark_suits": list(dark_suits.values()),
        "glyphs": glyphs.items(),
    }
    return render_to_string("parts/card_pictures.html", context)


@register.filter
def is_a_card(name: str) -> bool:
    return decks.with_card(name) is not None


@register.simple_tag
@cache
def picture_id(card: Card, named: Color | None, dark: bool = False) -> str:
    """A wild takes a rim of the colour that it has named, and `back` is a card face down.

    `dark` chooses between the two pictures of a card that is on both sides.
    """
    picture = _picture(card, named, bool(dark))
    return picture.id if picture else "c-back"


@register.simple_tag
def default_art() -> str:
    return _draw(_pictures(decks.DEFAULT_DECK))


@register.simple_tag
@cache
def deck_art(deck: Deck) -> str:
    """What the document lacks for a table of this deck."""
    return _draw(_pictures(deck), besides=_pictures(decks.DEFAULT_DECK))


@register.simple_tag
@cache
def card_pictures(*cards: str) -> str:
    """What the document lacks for just these cards. Each argument is names with spaces between them."""
    pictures = filter(None, map(_picture, " ".join(cards).split()))
    return _draw(pictures, besides=_pictures(decks.DEFAULT_DECK))
