"""A card is its name: `red-7`, `blue-skip`, `wild`, `wild-draw4`."""

from collections.abc import Iterable

Card = str
Color = str

COLORS: tuple[Color, ...] = ("red", "yellow", "green", "blue")
NUMBERS = tuple("0123456789")
SKIP, REVERSE, DRAW_TWO, DISCARD_ALL = "skip", "reverse", "draw2", "all"
WILD, WILD_DRAW_FOUR = "wild", "wild-draw4"

# The order before any shuffle. It is part of the documented deal, so it never changes.
DECK: tuple[Card, ...] = (
    *(
        f"{color}-{face}"
        for color in COLORS
        for face in (*NUMBERS, SKIP, REVERSE, DRAW_TWO)
        for _copy in range(1 if face == "0" else 2)
    ),
    *(WILD,) * 4,
    *(WILD_DRAW_FOUR,) * 4,
)
EVERY_CARD: tuple[Card, ...] = (*DECK, *(f"{color}-{DISCARD_ALL}" for color in COLORS for _copy in range(2)))

COLOR_OF: dict[Card, Color | None] = {
    card: None if card.startswith(WILD) else card.partition("-")[0] for card in EVERY_CARD
}
FACE_OF: dict[Card, str] = {card: card.partition("-")[2] if COLOR_OF[card] else card for card in EVERY_CARD}
_POINTS_OF_SYMBOL = {SKIP: 20, REVERSE: 20, DRAW_TWO: 20, DISCARD_ALL: 30, WILD: 50, WILD_DRAW_FOUR: 50}
POINTS_OF: dict[Card, int] = {
    card: _POINTS_OF_SYMBOL.get(face) or int(face) for card, face in FACE_OF.items()
}
# The deck's order, but for a Discard All, which stands with its colour.
_PLACE_IN_HAND = {
    card: place
    for place, card in enumerate(sorted(COLOR_OF, key=lambda card: (*COLORS, None).index(COLOR_OF[card])))
}


def points(hand: Iterable[Card]) -> int:
    return sum(POINTS_OF[card] for card in hand)


def in_order(hand: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=_PLACE_IN_HAND.__getitem__))


def matches(card: Card, top: Card, color: Color) -> bool:
    return COLOR_OF[card] in (None, color) or FACE_OF[card] == FACE_OF[top]


def most_held_color(hand: Iterable[Card]) -> Color:
    held = [COLOR_OF[card] for card in hand]
    return max(COLORS, key=held.count)
