"""The cards' pictures, which parts/card.html points to.

The document holds those of the default deck. A screen that shows any others brings them.
"""

from collections.abc import Iterable
from functools import cache

from django import template
from django.template.loader import render_to_string

from gameplay.engine import decks
from gameplay.engine.cards import Deck
from gameplay.table.pictures import Picture, of_card, of_deck, picture_id

register = template.Library()
register.simple_tag(picture_id)


def _draw(pictures: Iterable[Picture], besides: Iterable[Picture] = ()) -> str:
    """Nothing is drawn that `besides` has drawn already."""
    there = {each.id: each for each in besides}
    new = {each.id: each for each in pictures if each.id not in there}.values()
    if not new:
        return ""
    emblem = {suit.name: suit for each in new if each.face.wild for suit in each.dark_suits}
    suits = {each.suit.name: each.suit for each in new if each.suit} | emblem
    glyphs = {each.glyph: each.face.glyph for each in new}
    for each in there.values():
        glyphs.pop(each.glyph, None)
        if each.suit:
            suits.pop(each.suit.name, None)
    context = {
        "pictures": new,
        "suits": suits.values(),
        "dark_suits": {suit for each in new for suit in each.dark_suits},
        "dark_emblem": emblem.values(),
        "glyphs": glyphs.items(),
    }
    return render_to_string("parts/card_pictures.html", context)


@register.filter
def is_a_card(name: str) -> bool:
    return decks.with_card(name) is not None


@register.simple_tag
def default_art() -> str:
    return _draw(of_deck(decks.DEFAULT_DECK))


@register.simple_tag
@cache
def deck_art(deck: Deck) -> str:
    """What the document lacks for a table of this deck."""
    return _draw(of_deck(deck), besides=of_deck(decks.DEFAULT_DECK))


@register.simple_tag
@cache
def card_pictures(*cards: str) -> str:
    """What the document lacks for just these cards. Each argument is names with spaces between them."""
    pictures = filter(None, map(of_card, " ".join(cards).split()))
    return _draw(pictures, besides=of_deck(decks.DEFAULT_DECK))
