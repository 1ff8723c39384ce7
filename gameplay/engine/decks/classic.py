"""The 108 cards of the boxed game."""

from gameplay.engine.cards import Deck, Face, Side, Suit, gettext_noop

SUITS = (
    Suit(
        name="red",
        title=gettext_noop("Red"),
        shape="M0-25C10-42 39-37 39-11 39 11 17 29 4 37Q0 39-4 37C-17 29-39 11-39-11-39-37-10-42 0-25Z",
        ink="#e5334a",
        shade="#cf2440",
        deep="#c21d39",
        mark="#fff",
        glow="#ff5c70",
        button="#d1243e",
        lip="#8f1228",
        label="#fff",
    ),
    Suit(
        name="yellow",
        title=gettext_noop("Yellow"),
        shape="M-5-39Q0-45 5-39L17-23 36-17Q43-14 39-7L28 9V29Q27 37 19 35"
        "L0 29-19 35Q-27 37-28 29V9L-39-7Q-43-14-36-17L-17-23Z",
        ink="#ffc31f",
        shade="#f7a90c",
        deep="#8a5200",
        mark="#3d2500",
        glow="#ffcf45",
        button="#ffc31f",
        lip="#b97a00",
        label="#1d1447",
    ),
    Suit(
        name="green",
        title=gettext_noop("Green"),
        shape="M0-28A19.8 19.8 0 1 1 28 0 19.8 19.8 0 1 1 0 28 19.8 19.8 0 1 1-28 0 19.8 19.8 0 1 1 0-28Z",
        ink="#12a05c",
        shade="#0a8a4e",
        deep="#087443",
        mark="#fff",
        glow="#2fd88a",
        button="#097d48",
        lip="#055430",
        label="#fff",
    ),
    Suit(
        name="blue",
        title=gettext_noop("Blue"),
        shape="M-3-44Q0-47 3-44C14-32 33-16 33 5A33 33 0 0 1-33 5C-33-16-14-32-3-44Z",
        ink="#2378f0",
        shade="#1863d6",
        deep="#1454bd",
        mark="#fff",
        glow="#5aa5ff",
        button="#1a66d9",
        lip="#0f4199",
        label="#fff",
    ),
)

UNDERLINE = "M-8 24H8"  # tells a 6 from a 9
DIGITS = (
    "M-11-7a11 12 0 0 1 22 0V7a11 12 0 0 1-22 0Z",
    "M-8-11 3-19v38",
    "M-11-10c2-12 21-12 21 1 0 9-13 17-21 28h22",
    "M-10-14c5-8 20-6 20 4 0 6-5 9-11 9 7 0 12 3 12 10 0 12-17 13-22 4",
    "M6 19v-38L-14 9h27",
    "M9-19H-7l-2 16c9-4 20-1 20 10 0 13-16 15-22 7",
    "M5-21C-5-18-10-9-10 3A10 10 0 0 0 10 3 10 10 0 0 0-10 3" + UNDERLINE,
    "M-11-19h22L-3 19",
    "M0-2a9 8.5 0 1 1 .1 0ZM0-2a11 10.5 0 1 0 .1 0Z",
    "M-5 13C5 10 10 1 10-11A10 10 0 0 0-10-11 10 10 0 0 0 10-11" + UNDERLINE,
)


def plus(strokes: str) -> str:
    """The glyph of a draw card: a plus sign, and then a digit or the like."""
    return (
        '<g transform="scale(.82)"><path d="M-26 0h18m-9-9V9"/>'
        f'<path transform="translate(13)" d="{strokes}"/></g>'
    )


NUMBERS = tuple(
    Face(
        name=str(value),
        title=str(value),
        points=value,
        copies=2 if value else 1,
        glyph=f'<path d="{digit}"/>',
        number=True,
        swaps=value == 7,
        rotates=value == 0,
    )
    for value, digit in enumerate(DIGITS)
)
SKIP = Face(
    name="skip",
    title=gettext_noop("Skip"),
    points=20,
    copies=2,
    glyph='<path stroke-width="7" d="M-12 12A17 17 0 0 1 12-12 17 17 0 0 1-12 12L12-12"/>',
    skips=True,
)
REVERSE = Face(
    name="reverse",
    title=gettext_noop("Reverse"),
    points=20,
    copies=2,
    glyph='<path stroke-width="6.5" d="M-16-3q0-8 9-8h22M8-19l8 8-8 8M16 3q0 8-9 8h-22m7-8-8 8 8 8"/>',
    reverses=True,
)
DRAW_TWO = Face(
    name="draw2",
    title=gettext_noop("Draw Two"),
    points=20,
    copies=2,
    glyph=plus(DIGITS[2]),
    draws=2,
)
DISCARD_ALL = Face(
    name="all",
    title=gettext_noop("Discard All"),
    points=30,
    copies=2,
    glyph='<path stroke-width="11" d="M0-19v13M-15-16l3 11M15-16 12-5"/>'
    '<path stroke-width="7" d="m-11 10 11 11 11-11"/>',
    added_by="discard_all",
    sheds_color=True,
)
WILD = Face(name="wild", title=gettext_noop("Wild"), points=50, copies=4, wild=True)
WILD_DRAW_FOUR = Face(
    name="wild-draw4",
    title=gettext_noop("Wild Draw Four"),
    points=50,
    copies=4,
    glyph='<g transform="scale(.82)"><path d="M-28 0h18m-9-9V9"/>'
    f'<path transform="translate(14)" d="{DIGITS[4]}"/></g>',
    wild=True,
    draws=4,
    challengeable=True,
)
FACES = (*NUMBERS, SKIP, REVERSE, DRAW_TWO, DISCARD_ALL, WILD, WILD_DRAW_FOUR)

CLASSIC = Deck(
    name="classic",
    title=gettext_noop("Classic"),
    line=gettext_noop("The cards that everyone knows."),
    sides=(Side(SUITS, FACES),),
    hand_size=7,
    most_seats=10,
)
