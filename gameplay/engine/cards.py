"""What a deck is made of. A card is its name: a colour's and a face's, or a wild face's alone.

A name has the same title and picture in every deck that holds it. Its points and effects may differ.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Card = str
Color = str


def gettext_noop(text: str) -> str:
    """Marks text for the catalogues, as Django's own would. Whoever shows it translates it."""
    return text


@dataclass(frozen=True, kw_only=True)
class Suit:
    """A colour, and how it looks. All but the first three fields are CSS colours."""

    name: Color
    title: str
    shape: str  # an SVG path within 45 of the origin, for those who cannot tell the colours apart
    ink: str  # the card
    shade: str  # its lower corner
    deep: str  # the glyph on its white shape
    mark: str  # the glyph in its corner
    glow: str  # the table, while the colour is in force
    button: str  # the button that names it
    lip: str  # that button's lower edge
    label: str  # and its words


@dataclass(frozen=True, kw_only=True, eq=False)
class Face:
    """A number or a symbol, and what a card that bears it does."""

    name: str
    title: str
    points: int
    copies: int  # in each colour; of a wild, in all
    glyph: str = ""  # SVG strokes within 25 of the origin
    added_by: str = ""  # the house rule without which it is not in the deck

    number: bool = False
    wild: bool = False
    skips: bool = False
    reverses: bool = False
    draws: int = 0
    challengeable: bool = False
    sheds_color: bool = False
    # These two act only under seven-zero.
    swaps: bool = False
    rotates: bool = False


class Side(NamedTuple):
    """What the cards show while one of their sides is up."""

    suits: tuple[Suit, ...]
    faces: tuple[Face, ...]

    def cards(self) -> Iterator[tuple[Card, Color | None, Face]]:
        """Each different card: colour by colour, then the wilds."""
        for suit in self.suits:
            yield from ((f"{suit.name}-{face.name}", suit.name, face) for face in self.faces if not face.wild)
        yield from ((face.name, None, face) for face in self.faces if face.wild)


@dataclass(kw_only=True, eq=False)
class Deck:
    """The order of its suits and faces decides the deal, so neither it nor the name ever changes."""

    name: str
    sides: tuple[Side, ...] = field(repr=False)  # play starts on the first
    hand_size: int
    most_seats: int
    always: tuple[str, ...] = ()  # the rules that are part of it
    never: tuple[str, ...] = ()  # and those that it cannot be played with

    def __post_init__(self) -> None:
        cards = [each for side in self.sides for each in side.cards()]
        self.color_of = {card: color for card, color, _face in cards}
        self.face_of = {card: face for card, _color, face in cards}
        self.suits = {suit.name: suit for side in self.sides for suit in side.suits}
        self._beside = {
            suit.name: tuple(each.name for each in side.suits) for side in self.sides for suit in side.suits
        }
        self._place = {card: place for place, card in enumerate(self.face_of)}

    def colors_beside(self, color: Color) -> tuple[Color, ...]:
        """Those that a wild may name while this one is in force: the colours of its side."""
        return self._beside[color]

    def points(self, hand: Iterable[Card]) -> int:
        return sum(self.face_of[card].points for card in hand)

    def in_order(self, hand: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(hand, key=self._place.__getitem__))

    def matches(self, card: Card, top: Card, color: Color) -> bool:
        return self.color_of[card] in (None, color) or self.face_of[card] is self.face_of[top]
