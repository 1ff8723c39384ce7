"""The rules that a table can switch on. Each is declared here once; legal.py and turn.py give it its effect.

A room's switches, the table's menu, /rules/, the API, the referee and the arena all follow from this file.
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self, get_type_hints


def gettext_noop(text: str) -> str:
    """Marks text for the catalogues, as Django's own would. Templates translate it."""
    return text


class HouseRule(NamedTuple):
    title: str
    # Beside the room's switch, and in the table's menu.
    sentence: str
    # For /rules/: the whole rule, and the cards of its picture with spaces between them.
    in_full: str
    example: str


class Rules(NamedTuple):
    """A field's name is the rule's name in all stored data, so it never changes. New ones go last."""

    stacking: Annotated[
        bool,
        HouseRule(
            title=gettext_noop("Stacking"),
            sentence=gettext_noop("Answer a +2 with a +2, or a +4 with a +4, and the total moves on."),
            in_full=gettext_noop(
                "Answer a Draw Two with any Draw Two, or a Wild Draw Four with another, and the total moves "
                "on. The two kinds do not mix, and only the first Wild Draw Four of a chain can be "
                "challenged."
            ),
            example="red-draw2 blue-draw2",
        ),
    ] = False
    seven_zero: Annotated[
        bool,
        HouseRule(
            title=gettext_noop("Seven-zero"),
            sentence=gettext_noop("A 7 swaps your hand with anyone’s. A 0 passes every hand on."),
            in_full=gettext_noop(
                "A 7 swaps your hand with a player of your choice. A 0 passes every hand on, in the "
                "direction of play. Neither happens on your last card, and nobody can be caught because "
                "of it."
            ),
            example="green-7 yellow-0",
        ),
    ] = False
    forced_play: Annotated[
        bool,
        HouseRule(
            title=gettext_noop("Forced play"),
            sentence=gettext_noop("A drawn card that fits must be played."),
            in_full=gettext_noop(
                "A drawn card that fits must be played. When the site plays it for you, it also calls UNO "
                "for you."
            ),
            example="back blue-4",
        ),
    ] = False
    # No house rule: it decides who sits where, so rooms and the queue handle it themselves.
    teams: bool = False

    @classmethod
    def named(cls, names: Iterable[str]) -> Self:
        return cls(**dict.fromkeys(names, True))

    @property
    def names(self) -> list[str]:
        return [name for name, on in zip(self._fields, self, strict=True) if on]

    @property
    def house_rules(self) -> list[HouseRule]:
        return [HOUSE_RULES[name] for name in self.names if name in HOUSE_RULES]

    def are_partners(self, seat: int, other: int) -> bool:
        """A seat is its own partner."""
        return seat == other or (self.teams and seat % 2 == other % 2)


HOUSE_RULES: dict[str, HouseRule] = {
    name: declared
    for name, hint in get_type_hints(Rules, include_extras=True).items()
    for declared in getattr(hint, "__metadata__", ())
}
