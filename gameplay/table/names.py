"""Cards and colours in words, in the active language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from gameplay.engine import cards
from gameplay.engine.cards import Card, Color

COLORS = {"red": _("Red"), "yellow": _("Yellow"), "green": _("Green"), "blue": _("Blue")}
FACES = {
    cards.SKIP: _("Skip"),
    cards.REVERSE: _("Reverse"),
    cards.DRAW_TWO: _("Draw Two"),
    cards.DISCARD_ALL: _("Discard All"),
    cards.WILD: _("Wild"),
    cards.WILD_DRAW_FOUR: _("Wild Draw Four"),
}


def of_color(color: Color) -> str:
    return str(COLORS[color])


def of_face(card: Card) -> str:
    face = cards.FACE_OF[card]
    return str(FACES.get(face, face))


def of_card(card: Card) -> str:
    color = cards.COLOR_OF[card]
    if color is None:
        return of_face(card)
    return pgettext("a card", "%(color)s %(face)s") % {"color": of_color(color), "face": of_face(card)}
