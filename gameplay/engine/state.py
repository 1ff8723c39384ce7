"""Everything there is to know about a game. Only `Turn` changes one, and only its own copy."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self

from gameplay.engine import seating
from gameplay.engine.cards import Card, Color
from gameplay.engine.clocks import Clocks
from gameplay.engine.decks import DECKS
from gameplay.engine.rules import Rules

MIN_SEATS, TEAM_SEATS = 2, 4
MAX_SEATS = max(deck.most_seats for deck in DECKS.values())
EXPOSURE_MS = 3000


class Phase(StrEnum):
    TURN = "turn"
    DRAWN = "drawn"
    PENALTY = "penalty"
    OVER = "over"


class Exposure(NamedTuple):
    since: int
    play_went_on: bool = False

    @property
    def until(self) -> int | None:
        return self.since + EXPOSURE_MS if self.play_went_on else None


class Challengeable(NamedTuple):
    """A play that may still be challenged."""

    seat: int
    bluff: bool
    color: Color  # the one in force before it


class TurnCount(NamedTuple):
    """What ends a match with no time limit that gets nowhere."""

    total: int
    in_vain: int  # the latest, in a row, that left every hand its size
    sizes: list[int]


@dataclass
class Game:
    rules: Rules
    clocks: Clocks
    seed: bytes = field(repr=False)
    hands: list[list[Card]] = field(repr=False)
    draw_pile: list[Card] = field(repr=False)  # top first
    discards: list[Card]  # top last
    color: Color
    turn: int
    direction: int = 1
    phase: Phase = Phase.TURN
    drawn: Card | None = field(default=None, repr=False)
    pending: int = 0
    challengeable: Challengeable | None = field(default=None, repr=False)
    called: bool = False
    exposures: dict[int, Exposure] = field(default_factory=dict)
    now: int = 0
    deadline: int = 0
    decision: int = 0
    shuffles: int = 0
    deflected: Card | None = None  # the chain's latest draw card, once a Skip or Reverse covers it
    turns: TurnCount | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def penalty_card(self) -> Card:
        return self.deflected or self.top

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    def seat_after(self, seat: int) -> int:
        return seating.seat_after(self.hands, seat, self.direction)

    def is_exposed(self, seat: int, now: int) -> bool:
        exposure = self.exposures.get(seat)
        return exposure is not None and (exposure.until is None or now < exposure.until)

    def copy(self) -> "Game":
        # Several times cheaper than `dataclasses.replace`, and every step pays it.
        twin = object.__new__(Game)
        twin.__dict__.update(self.__dict__)
        twin.hands = [hand[:] for hand in self.hands]
        twin.draw_pile, twin.discards = self.draw_pile[:], self.discards[:]
        twin.exposures = dict(self.exposures)
        return twin

    def dump(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": self.rules.names,
            "deck": self.rules.deck.name,
            "seed": self.seed.hex(),
            "hands": [" ".join(hand) for hand in self.hands],
            "draw_pile": " ".join(self.draw_pile),
            "discards": " ".join(self.discards),
            "exposures": [[seat, *exposure] for seat, exposure in self.exposures.items()],
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        clocks = Clocks(*stored["clocks"])
        rebuilt: dict[str, Any] = {
            "rules": Rules.named(stored["rules"], DECKS[stored["deck"]]),
            "clocks": clocks._replace(untimed=tuple(clocks.untimed)),
            "turns": TurnCount(*stored["turns"]) if stored["turns"] else None,
            "seed": bytes.fromhex(stored["seed"]),
            "hands": [hand.split() for hand in stored["hands"]],
            "draw_pile": stored["draw_pile"].split(),
            "discards": stored["discards"].split(),
            "phase": Phase(stored["phase"]),
            "challengeable": Challengeable(*stored["challengeable"]) if stored["challengeable"] else None,
            "exposures": {seat: Exposure(*rest) for seat, *rest in stored["exposures"]},
        }
        fields = stored | rebuilt
        del fields["deck"]
        return cls(**fields)
