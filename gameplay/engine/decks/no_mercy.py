"""168 cards with heavy penalties, where a hand of 25 is out."""

from dataclasses import replace

from gameplay.engine.cards import Deck, Face, Side, gettext_noop
from gameplay.engine.decks.classic import (
    DIGITS,
    DISCARD_ALL,
    DRAW_TWO,
    NUMBERS,
    REVERSE,
    SKIP,
    SUITS,
    UNDERLINE,
    WILD_DRAW_FOUR,
    plus,
)
from gameplay.engine.decks.flip import SKIP_EVERYONE

DRAW_FOUR = Face(
    name="draw4",
    title=gettext_noop("Draw Four"),
    explained=gettext_noop("The next player draws 4 cards, or stacks a +4 or more."),
    points=20,
    copies=2,
    glyph=WILD_DRAW_FOUR.glyph,
    draws=4,
)
WILD_REVERSE_FOUR = Face(
    name="wild-reverse4",
    title=gettext_noop("Wild Reverse Draw Four"),
    glyph=f'<g transform="scale(.66)">{WILD_DRAW_FOUR.glyph}</g>'
    '<path stroke-width="4" d="M-17-19h35m-5-5 5 5-5 5M17 19h-35m5-5-5 5 5 5"/>',
    explained=gettext_noop("Play turns round, and the next player draws 4. With two players, you do."),
    points=50,
    copies=8,
    wild=True,
    reverses=True,
    draws=4,
)
ROULETTE = Face(
    name="wild-roulette",
    title=gettext_noop("Wild Colour Roulette"),
    glyph='<circle r="20" stroke-width="5.5"/><path stroke-width="13" d="M0 0h.1"/>'
    '<path stroke-width="4" d="M0-20v40M-17-10 17 10M-17 10 17-10"/>',
    explained=gettext_noop("The next player names a colour, and draws until it comes."),
    points=50,
    copies=8,
    wild=True,
    roulette=True,
)
WILD_DRAW_SIX = Face(
    name="wild-draw6",
    title=gettext_noop("Wild Draw Six"),
    glyph=plus(DIGITS[6].removesuffix(UNDERLINE)),
    explained=gettext_noop("Name a colour. The next player draws 6 cards, or stacks a +6 or +10."),
    points=50,
    copies=4,
    wild=True,
    draws=6,
)
WILD_DRAW_TEN = Face(
    name="wild-draw10",
    title=gettext_noop("Wild Draw Ten"),
    glyph='<g transform="scale(.72)"><path d="M-35 0h14m-7-7V7M-14-13l7-6v38"/>'
    f'<path transform="translate(18)" d="{DIGITS[0]}"/></g>',
    explained=gettext_noop("Name a colour. The next player draws 10 cards, or stacks a +10."),
    points=50,
    copies=4,
    wild=True,
    draws=10,
)
# These act as they do in a classic game only under house rules, which a player may never have met.
EXPLAINED = {
    "0": gettext_noop("Every hand passes on to the next player."),
    "7": gettext_noop("Swap your hand with a player of your choice."),
    "draw2": gettext_noop("The next player draws 2 cards, or stacks any draw card."),
    "all": gettext_noop("All your other cards of its colour go with it."),
}
FACES = (
    *(replace(number, copies=2, explained=EXPLAINED.get(number.name, "")) for number in NUMBERS),
    *(replace(face, copies=3, explained=EXPLAINED.get(face.name, "")) for face in (DRAW_TWO, SKIP, REVERSE)),
    replace(DISCARD_ALL, copies=3, points=20, added_by="", explained=EXPLAINED["all"]),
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
