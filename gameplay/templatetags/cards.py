"""The cards' pictures, which parts/card_art.html draws once a page and parts/card.html points to."""

from functools import cache
from typing import Any

from django import template

from gameplay.engine import decks
from gameplay.engine.cards import Card, Color, Face, Suit

register = template.Library()


def _suits() -> dict[Color, Suit]:
    return {color: suit for deck in decks.DECKS.values() for color, suit in deck.suits.items()}


def _id(color: Color | None, face: Face) -> str:
    """By their numbers, which keeps a hand short on the wire and cards' names out of the page."""
    faces = dict.fromkeys(each.name for deck in decks.DECKS.values() for each in deck.face_of.values())
    return f"c{[None, *_suits()].index(color)}-{list(faces).index(face.name)}"


@register.filter
def is_a_card(name: str) -> bool:
    return decks.with_card(name) is not None


@register.simple_tag
@cache
def picture_id(card: Card, named: Color | None) -> str:
    """A wild takes a rim of the colour that it has named, and `back` is a card face down."""
    deck = decks.with_card(card)
    return _id(deck.color_of[card] or named or None, deck.face_of[card]) if deck else "c-back"


@register.simple_tag
def card_art() -> dict[str, Any]:
    pictures = {
        _id(suit.name if suit else None, face): (suit, face)
        for deck in decks.DECKS.values()
        for side in deck.sides
        for face in side.faces
        for suit in (*side.suits, None)
        if suit or face.wild
    }
    glyphs = {_id(None, face): face.glyph for _suit, face in pictures.values()}
    return {
        "suits": _suits().values(),
        "glyphs": glyphs.items(),
        "pictures": [(name, suit, face, _id(None, face)) for name, (suit, face) in pictures.items()],
    }
