"""Who is still in, and who is next. Nothing else says what an empty hand means."""

from collections.abc import Sequence, Sized
from typing import TypeVar

# Each seat's cards, or how many it holds.
Hands = Sequence[Sized | int]
Hand = TypeVar("Hand")


def still_in(hands: Hands) -> list[int]:
    return [seat for seat, hand in enumerate(hands) if hand]


def went_out(hands: Hands) -> int | None:
    """The seat that has played its last card."""
    return None if all(hands) else next(seat for seat, hand in enumerate(hands) if not hand)


def is_decided(hands: Hands) -> bool:
    """Whether the cards have ended the game. The first seat to go out does."""
    return not all(hands)


def is_duel(hands: Hands) -> bool:
    return len(still_in(hands)) == 2


def seat_after(hands: Hands, seat: int, direction: int) -> int:
    """It passes over a seat that is out."""
    seat = (seat + direction) % len(hands)
    return seat if hands[seat] else seat_after(hands, seat, direction)


def passed_on(hands: list[Hand], direction: int) -> list[Hand]:
    """Each hand, one seat further on."""
    return hands[-direction:] + hands[:-direction]
