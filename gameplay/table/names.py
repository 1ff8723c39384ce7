"""Cards and colours in words, in the active language."""

from django.utils.translation import gettext, pgettext

from gameplay.engine import decks
from gameplay.engine.cards import Card, Color


def of_color(color: Color) -> str:
    deck = decks.with_color(color)
    assert deck
    return gettext(deck.suits[color].title)


def of_card(card: Card) -> str:
    color, face = _parts(card)
    return pgettext("a card", "%(color)s %(face)s") % {"color": color, "face": face} if color else face


def of_face_to_match(top: Card) -> str | None:
    """A wild has none."""
    color, face = _parts(top)
    return color and face


def _parts(card: Card) -> tuple[str | None, str]:
    deck = decks.with_card(card)
    assert deck
    color = deck.color_of[card]
    return color and of_color(color), gettext(deck.face_of[card].title)
