"""112 cards with a light face and a dark one."""

from dataclasses import replace

from gameplay.engine.cards import Deck, Face, Side, gettext_noop
from gameplay.engine.decks.classic import DRAW_TWO, NUMBERS, REVERSE, SKIP, SUITS, WILD

DARK_SUITS = (
    replace(SUITS[0], name="pink", title=gettext_noop("Pink")),
    replace(SUITS[2], name="teal", title=gettext_noop("Teal")),
    replace(SUITS[1], name="orange", title=gettext_noop("Orange")),
    replace(SUITS[3], name="purple", title=gettext_noop("Purple")),
)

DRAW_ONE = Face(name="draw1", title=gettext_noop("Draw One"), points=10, copies=2, draws=1)
DRAW_FIVE = Face(name="draw5", title=gettext_noop("Draw Five"), points=20, copies=2, draws=5)
SKIP_EVERYONE = Face(name="skipall", title=gettext_noop("Skip Everyone"), points=30, copies=2, skips_all=True)
FLIP = Face(name="flip", title=gettext_noop("Flip"), points=20, copies=2, flips=True)
PLAIN_WILD = replace(WILD, points=40)
WILD_DRAW_TWO = Face(
    name="wild-draw2",
    title=gettext_noop("Wild Draw Two"),
    points=50,
    copies=4,
    glyph=DRAW_TWO.glyph,
    wild=True,
    draws=2,
    challengeable=True,
)
WILD_DRAW_COLOR = Face(
    name="wild-color",
    title=gettext_noop("Wild Draw Colour"),
    points=60,
    copies=4,
    wild=True,
    draws_to_color=True,
    challengeable=True,
)

FLIP_DECK = Deck(
    name="flip",
    title=gettext_noop("Flip"),
    line=gettext_noop("Every card has a dark side."),
    sides=(
        Side(SUITS, (*NUMBERS[1:], DRAW_ONE, SKIP, REVERSE, FLIP, PLAIN_WILD, WILD_DRAW_TWO), "light"),
        Side(
            DARK_SUITS,
            (*NUMBERS[1:], DRAW_FIVE, SKIP_EVERYONE, REVERSE, FLIP, PLAIN_WILD, WILD_DRAW_COLOR),
            "dark",
        ),
    ),
    hand_size=7,
    most_seats=10,
    never=("discard_all", "bluff_four"),
)
