"""What a deck is made of. A card is its name: a colour's and a face's, or a wild face's alone.

A name has the same title and picture in every deck that holds it. Its points and effects may differ.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

Card = str
Color = str


class TwoFaced(str):
    """It is the face that is up, and knows the other. The pairing is secret, so no view holds one."""

    back: Card


@lru_cache(maxsize=8192)
def two_faced(face: Card, back: Card) -> TwoFaced:
    card = TwoFaced(face)
    card.back = back
    return card


def turned_over(card: Card) -> TwoFaced:
    assert isinstance(card, TwoFaced)
    return two_faced(card.back, str(card))


def written(cards: Iterable[Card]) -> list[str]:
    """As they are stored. Two faces are `up/down`."""
    return [f"{card}/{card.back}" if isinstance(card, TwoFaced) else card for card in cards]


def read_card(text: str) -> Card:
    face, _, back = text.partition("/")
    return two_faced(face, back) if back else face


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
    explained: str = ""  # in one line, where the classic deck would not have taught it
    added_by: str = ""  # the house rule without which it is not in the deck

    number: bool = False
    wild: bool = False
    skips: bool = False
    skips_all: bool = False
    reverses: bool = False
    flips: bool = False
    draws: int = 0
    draws_to_color: bool = False  # the next seat draws until the colour that it names comes
    roulette: bool = False  # likewise, but that seat names the colour
    challengeable: bool = False
    sheds_color: bool = False
    # These two act only under seven-zero.
    swaps: bool = False
    rotates: bool = False


class Side(NamedTuple):
    """What the cards show while one of their sides is up."""

    suits: tuple[Suit, ...]
    faces: tuple[Face, ...]
    name: str = ""  # where there are two

    def cards(self) -> Iterator[tuple[Card, Color | None, Face]]:
        """Each different card: colour by colour, then the wilds."""
        for suit in self.suits:
            yield from ((f"{suit.name}-{face.name}", suit.name, face) for face in self.faces if not face.wild)
        yield from ((face.name, None, face) for face in self.faces if face.wild)


@dataclass(kw_only=True, eq=False)
class Deck:
    """The order of its suits and faces decides the deal, so neither it nor the name ever changes."""

    name: str
    title: str
    line: str  # what sets it apart
    sides: tuple[Side, ...] = field(repr=False)  # play starts on the first
    hand_size: int
    most_seats: int
    always: tuple[str, ...] = ()  # the rules that are part of it
    never: tuple[str, ...] = ()  # and those that it cannot be played with
    stacks_upward: bool = False  # any draw card worth as much as the last answers a penalty
    collects_at_the_end: bool = True  # a penalty that is still owed is drawn
    knock_out_at: int = 0  # cards in a hand
    knocked_out_points: int = 0

    def __post_init__(self) -> None:
        cards = [each for side in self.sides for each in side.cards()]
        self.color_of = {card: color for card, color, _face in cards}
        self.face_of = {card: face for card, _color, face in cards}
        self.suits = {suit.name: suit for side in self.sides for suit in side.suits}
        self.is_two_faced = len(self.sides) > 1
        self._side = {suit.name: side for side in self.sides for suit in side.suits}
        self._beside = {color: tuple(suit.name for suit in side.suits) for color, side in self._side.items()}
        wilds_last = sorted(self.face_of, key=lambda card: self.face_of[card].wild)
        self._place = {card: place for place, card in enumerate(wilds_last)}

    def side_with(self, color: Color) -> Side:
        return self._side[color]

    def colors_beside(self, color: Color) -> tuple[Color, ...]:
        """Those that a wild may name while this one is in force: the colours of its side."""
        return self._beside[color]

    def points(self, hand: Iterable[Card]) -> int:
        return sum(self.face_of[card].points for card in hand)

    def in_order(self, hand: Iterable[Card]) -> tuple[Card, ...]:
        """Their faces alone."""
        return tuple(sorted(map(str, hand), key=self._place.__getitem__))

    def matches(self, card: Card, top: Card, color: Color) -> bool:
        return self.color_of[card] in (None, color) or self.face_of[card] is self.face_of[top]
