"""What a seat can work out about the table before one decision."""

from itertools import chain
from typing import NamedTuple

from gameplay.bots.cardsets import CardSet
from gameplay.bots.memory import Memory
from gameplay.engine import View, seating

LATE_MS, FINAL_MS = 90_000, 25_000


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
        self.unseen = self.sets.unseen(chain(memory.discards, *filter(None, view.hands)), view.rules)
        self.fewest_rival_cards = min(
            view.counts[seat] for seat in seating.still_in(view.counts) if not self.is_partner(seat)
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
        return self.view.rules.are_partners(self.seat, seat)

    def seat_after(self, seat: int, direction: int) -> int:
        return seating.seat_after(self.view.counts, seat, direction)

    def share_of_unseen(self, cards: CardSet) -> float:
        return (self.unseen & cards).bit_count() / self.unseen.bit_count()

    def holds(self, seat: int, cards: CardSet) -> float:
        """The chance that the seat holds at least one of these cards."""
        if (seat, cards) not in self._chances:
            self._chances[seat, cards] = self._holds(seat, cards)
        return self._chances[seat, cards]

    def suspicion(self) -> float:
        """The chance that the top card is a bluff."""
        player = self.seat_after(self.seat, -self.view.direction)
        could_bluff = self.holds(player, self.sets.of_color[self.memory.color_before])
        # Bayes' rule, for a bluffer who reaches for the card half as often when holding the colour.
        return self.memory.bluff_rate(player) * could_bluff / (2 - could_bluff)

    def _holds(self, seat: int, cards: CardSet) -> float:
        if (hand := self.view.hands[seat]) is not None:
            return float(any(self.sets.copies[card] & cards for card in hand))
        remembered = self.memory.hands[seat].cards
        if len(remembered) != self.view.counts[seat]:
            remembered = [self.sets.any_card] * self.view.counts[seat]
        misses = 1.0
        for could_be in remembered:
            possible = could_be & self.unseen or self.unseen
            misses *= 1 - (possible & cards).bit_count() / possible.bit_count()
        return 1 - misses
