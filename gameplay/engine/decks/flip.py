"""112 cards with a light face and a dark one."""

from dataclasses import replace

from gameplay.engine.cards import Deck, Face, Side, Suit, gettext_noop
from gameplay.engine.decks.classic import DIGITS, DRAW_TWO, NUMBERS, REVERSE, SKIP, SUITS, WILD, plus

# A diamond, a hexagon, a cat and a ghost. On a dark card the ink is the shape and the rim.
DARK_SUITS = (
    Suit(
        name="pink",
        title=gettext_noop("Pink"),
        shape="M-5-43Q0-48 5-43L39-5Q43 0 39 5L5 43Q0 48-5 43L-39 5Q-43 0-39-5Z",
        ink="#ff7ac1",
        shade="#42123a",
        deep="#0e0824",
        mark="#ff9fd2",
        glow="#ff7ac1",
        button="#c92a82",
        lip="#851656",
        label="#fff",
    ),
    Suit(
        name="teal",
        title=gettext_noop("Teal"),
        shape="M-17-34H17Q21-34 23-30L38-4Q40 0 38 4L23 30Q21 34 17 34"
        "H-17Q-21 34-23 30L-38 4Q-40 0-38-4L-23-30Q-21-34-17-34Z",
        ink="#2fe3d6",
        shade="#083640",
        deep="#0e0824",
        mark="#7df2e9",
        glow="#2fe3d6",
        button="#2fe3d6",
        lip="#12958f",
        label="#1d1447",
    ),
    Suit(
        name="orange",
        title=gettext_noop("Orange"),
        shape="M-35-33Q-35-41-28-37L-13-27Q0-30 13-27L28-37Q35-41 35-33V-12"
        "Q38-5 38 4C38 25 20 36 0 36S-38 25-38 4Q-38-5-35-12Z",
        ink="#ff9430",
        shade="#44200f",
        deep="#0e0824",
        mark="#ffb469",
        glow="#ff9430",
        button="#ff9430",
        lip="#b35a08",
        label="#1d1447",
    ),
    Suit(
        name="purple",
        title=gettext_noop("Purple"),
        shape="M-33-7A33 33 0 0 1 33-7V36Q33 43 27 39L16 30 4 40Q0 43-4 40L-16 30-27 39Q-33 43-33 36Z",
        ink="#ad87ff",
        shade="#2b1669",
        deep="#0e0824",
        mark="#c8adff",
        glow="#ad87ff",
        button="#7541e6",
        lip="#47219c",
        label="#fff",
    ),
)

DRAW_ONE = Face(
    name="draw1",
    title=gettext_noop("Draw One"),
    glyph=plus(DIGITS[1]),
    explained=gettext_noop("The next player draws 1 card and loses their turn."),
    points=10,
    copies=2,
    draws=1,
)
DRAW_FIVE = Face(
    name="draw5",
    title=gettext_noop("Draw Five"),
    glyph=plus(DIGITS[5]),
    explained=gettext_noop("The next player draws 5 cards and loses their turn."),
    points=20,
    copies=2,
    draws=5,
)
SKIP_EVERYONE = Face(
    name="skipall",
    title=gettext_noop("Skip Everyone"),
    glyph='<path stroke-width="6.5" d="M-10-16A19 19 0 1 0 10-16M21-19 8-18l2 13"/>'
    '<path stroke-width="10" d="M-1 2h.1"/>',
    explained=gettext_noop("Everyone else is skipped, so you play again."),
    points=30,
    copies=2,
    skips_all=True,
)
FLIP = Face(
    name="flip",
    title=gettext_noop("Flip"),
    glyph='<g transform="rotate(14)" stroke-width="5">'
    '<rect x="-14" y="-20" width="28" height="40" rx="4"/>'
    '<path d="M13-18-13 18M12-9-7 18M12-1-1 18M12 7 5 18M12 14l-2 4"/></g>',
    explained=gettext_noop("Every card turns over, and play goes on with the other side."),
    points=20,
    copies=2,
    flips=True,
)
PLAIN_WILD = replace(WILD, points=40)
WILD_DRAW_TWO = Face(
    name="wild-draw2",
    title=gettext_noop("Wild Draw Two"),
    explained=gettext_noop("Name a colour. The next player draws 2 cards and loses their turn."),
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
    glyph=plus("M-10-11c1-12 21-12 21 0 0 9-11 8-11 17M0 19v.1"),
    explained=gettext_noop("Name a colour. The next player draws until that colour comes."),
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
