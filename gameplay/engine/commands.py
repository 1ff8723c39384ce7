"""What a seat may ask for."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from gameplay.engine.cards import Card, Color, Deck
from gameplay.engine.decks import DECKS

DECISIONS = frozenset({"play", "draw", "keep", "accept", "challenge"})
SHOUTS = frozenset({"uno", "catch"})


class Illegal(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Command(NamedTuple):
    do: str
    card: Card | None = None
    color: Color | None = None
    target: int | None = None
    last: Card | None = None  # of equal numbers, the one that ends on top
    uno: bool | None = None  # the play carries its own call

    def dump(self) -> dict[str, Any]:
        return {name: value for name, value in zip(self._fields, self, strict=True) if value is not None}


DRAW, KEEP, ACCEPT, CHALLENGE, UNO = map(Command, ("draw", "keep", "accept", "challenge", "uno"))


def parse_command(fields: Mapping[str, object], decks: Collection[Deck] = DECKS.values()) -> Command:
    """A colour or target that makes no sense counts as left out, since the command may not need it."""
    do, card, color, target, last, uno = map(fields.get, Command._fields)
    if not isinstance(do, str) or do not in DECISIONS | SHOUTS:
        raise Illegal("unknown_command")
    seat = target if type(target) is int else None
    named = color if isinstance(color, str) and any(color in deck.suits for deck in decks) else None
    if do != "play":
        return Command(do, color=named if do == "accept" else None, target=seat if do == "catch" else None)
    return Command(
        do, _card(card, decks), named, seat, None if last is None else _card(last, decks), uno is True or None
    )


def _card(name: object, decks: Collection[Deck]) -> Card:
    if not isinstance(name, str) or not any(name in deck.face_of for deck in decks):
        raise Illegal("unknown_card")
    return name
