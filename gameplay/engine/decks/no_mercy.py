"""168 cards with heavy penalties, where a hand of 25 is out."""

from dataclasses import replace

from gameplay.engine.cards import Deck, Face, Side, gettext_noop
from gameplay.engine.decks.classic import DISCARD_ALL, DRAW_TWO, NUMBERS, REVERSE, SKIP, SUITS, WILD_DRAW_FOUR
from gameplay.engine.decks.flip import SKIP_EVERYONE

DRAW_FOUR = Face(
    name="draw4", title=gettext_noop("Draw Four"), points=20, copies=2, glyph=WILD_DRAW_FOUR.glyph, draws=4
)
WILD_REVERSE_FOUR = Face(
    name="wild-reverse4",
    title=gettext_noop("Wild Reverse Draw Four"),
    points=50,
    copies=8,
    wild=True,
    reverses=True,
    draws=4,
)
ROULETTE = Face(
    name="wild-roulette",
    title=gettext_noop("Wild Colour Roulette"),
    points=50,
    copies=8,
    wild=True,
    roulette=True,
)
WILD_DRAW_SIX = Face(
    name="wild-draw6", title=gettext_noop("Wild Draw Six"), points=50, copies=4, wild=True, draws=6
)
WILD_DRAW_TEN = Face(
    name="wild-draw10", title=gettext_noop("Wild Draw Ten"), points=50, copies=4, wild=True, draws=10
)
FACES = (
    *(replace(number, copies=2) for number in NUMBERS),
    *(replace(face, copies=3) for face in (DRAW_TWO, SKIP, REVERSE)),
    replace(DISCARD_ALL, copies=3, points=20, added_by=""),
    DRAW_FOUR,
    replace(SKIP_EVERYONE, points=20),
    WILD_REVERSE_FOUR,
    ROULETTE,
    WILD_DRAW_SIX,
    WILD_DRAW_TEN,
)

NO_MERCY = Deck(
    name="no_mercy",
    title=gettext_noop("No Mercy"),
    line=gettext_noop("Stack up to +10. At 25 cards you are out."),
    sides=(Side(SUITS, FACES),),
    hand_size=7,
    most_seats=6,
    always=("seven_zero", "draw_to_match", "forced_play", "no_challenge"),
    never=("teams", "stacking", "mixed_stacking", "deflect", "discard_all", "bluff_four"),
    stacks_upward=True,
    collects_at_the_end=False,
    knock_out_at=25,
    knocked_out_points=250,
)
