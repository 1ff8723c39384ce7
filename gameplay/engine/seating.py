"""Who is still in, and who is next. Nothing else says what an empty hand means."""

from collections.abc import Sequence, Sized
from typing import TypeVar

# Each seat's cards, or how many it holds.
Hands = Sequence[Sized | int]
Hand = TypeVar("Hand", bound=Sized)


def still_in(hands: Hands) -> list[int]:
    return [seat for seat, hand in enumerate(hands) if hand]


def is_decided(hands: Hands, went_out: Sequence[int], *, play_on: bool) -> bool:
    """Whether the cards have ended the game."""
    return bool(went_out and not play_on) or len(still_in(hands)) == 1


def place_of(seat: int, went_out: Sequence[int], knocked_out: Sequence[int], *, seats: int) -> int | None:
    """Of a seat that is out. Places are taken from the first down by going out, and from the last up."""
    if seat in went_out:
        return went_out.index(seat) + 1
    return seats - knocked_out.index(seat) if seat in knocked_out else None


def is_duel(hands: Hands) -> bool:
    return len(still_in(hands)) == 2


def seat_after(hands: Hands, seat: int, direction: int) -> int:
    """It passes over a seat that is out."""
    seat = (seat + direction) % len(hands)
    return seat if hands[seat] else seat_after(hands, seat, direction)


def passed_on(hands: list[Hand], direction: int) -> list[Hand]:
    """Each hand at the next seat that is still in."""
    return [hands[seat_after(hands, seat, -direction)] if hand else hand for seat, hand in enumerate(hands)]
