"""What a seat can work out about the table before one decision."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from gameplay.bots.cardsets import CardSet
from gameplay.bots.memory import Memory
from gameplay.engine import View, seating
from gameplay.engine.cards import Card, Color

LATE_MS, FINAL_MS = 90_000, 25_000

# A move in numbers, each under the name of its weight.
Features = Iterable[tuple[str, float]]


class Pressures(NamedTuple):
    """What makes a feature matter more or less, each from 0 to 1."""

    always: float
    threatened: float  # a rival is nearly out
    nearly_out: float
    late: float  # rises over the match's last LATE_MS
    final: float  # and over its last FINAL_MS


class Situation:
    def __init__(self, view: View, memory: Memory) -> None:
        assert view.you is not None
        self.view, self.memory, self.seat = view, memory, view.you
        self.deck, self.sets = view.rules.deck, memory.sets
        held = [shown or kept.known for shown, kept in zip(view.hands, memory.hands, strict=True)]
        self.unseen = self.sets.unseen(chain(memory.discards, *held), view.rules, view.color)
        self.still_in = seating.still_in(view.counts)
        self.in_a_duel = seating.is_duel(view.counts)
        self._own_side = view.rules.side_of(self.seat)
        self.fewest_rival_cards = min(
            view.counts[seat] for seat in self.still_in if seat not in self._own_side
        )
        self._chances: dict[tuple[int, CardSet], float] = {}

    @property
    def pressures(self) -> Pressures:
        left = self.view.clocks.match - self.view.now
        return Pressures(
            always=1,
            threatened=1 / self.fewest_rival_cards,
            nearly_out=1 / len(self.view.hand),
            late=max(0, 1 - left / LATE_MS),
            final=max(0, 1 - left / FINAL_MS),
        )

    def is_partner(self, seat: int) -> bool:
        return seat in self._own_side

    def seat_after(self, seat: int, direction: int) -> int:
        return seating.seat_after(self.view.counts, seat, direction)

    def of_color(self, hand: Sequence[Card], color: Color | None) -> int:
        """How many. Wilds have no colour."""
        color_of = self.deck.color_of
        return [color_of[card] for card in hand].count(color)

    def share_of_unseen(self, cards: CardSet) -> float:
        return (self.unseen & cards).bit_count() / self.unseen.bit_count()

    def cards_until(self, color: Color) -> float:
        """How many are likely to be drawn, up to the first of this colour."""
        return (self.unseen.bit_count() + 1) / ((self.unseen & self.sets.of_color[color]).bit_count() + 1)

    def holds(self, seat: int, cards: CardSet) -> float:
        """The chance that the seat holds at least one of these cards."""
        if (chance := self._chances.get((seat, cards))) is None:
            chance = self._chances[seat, cards] = self._holds(seat, cards)
        return chance

    def expects(self, seat: int, cards: CardSet) -> float:
        """How many of these cards the seat is likely to hold."""
        known, unknown = self._hand_of(seat)
        return self.sets.count(known, cards) + sum(self._chances_of(cards, unknown))

    def suspicion(self) -> float:
        """The chance that the top card is a bluff."""
        player = self.seat_after(self.seat, -self.view.direction)
        of_color = self.sets.of_color[self.memory.color_before]
        if self.sets.count(self.memory.hands[player].known, of_color):
            return 1
        could_bluff = self.holds(player, of_color)
        # Bayes' rule, for a bluffer who reaches for the card half as often when holding the colour.
        return self.memory.bluff_rate(player) * could_bluff / (2 - could_bluff)

    def _holds(self, seat: int, cards: CardSet) -> float:
        known, unknown = self._hand_of(seat)
        if known and self.sets.count(known, cards):
            return 1
        misses = 1.0
        for chance in self._chances_of(cards, unknown):
            misses *= 1 - chance
        return 1 - misses

    def _hand_of(self, seat: int) -> tuple[Sequence[Card], list[CardSet]]:
        """The cards that it is known to hold, and what each of the others could be."""
        if (hand := self.view.hands[seat]) is not None:
            return hand, []
        remembered = self.memory.hands[seat]
        if len(remembered) != self.view.counts[seat]:
            return (), [self.sets.any_card] * self.view.counts[seat]
        return remembered.known, remembered.cards

    def _chances_of(self, cards: CardSet, unknown: list[CardSet]) -> list[float]:
        unseen = self.unseen
        return [
            ((possible := could_be & unseen or unseen) & cards).bit_count() / possible.bit_count()
            for could_be in unknown
        ]
