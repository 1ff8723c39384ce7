"""Chance, from a seed alone. docs/players/fairness.md describes this for other languages."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal

from gameplay.engine.cards import Card

SEED_BYTES = 32
WORD_RANGE = 2**32


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def shuffled(cards: Sequence[Card], seed: bytes, number: int | Literal["backs"]) -> list[Card]:
    """Fisher-Yates. `number` is 0 for the deal, then 1, 2… for each new draw pile."""
    words = _words(seed, f"shuffle:{number}")
    pile = list(cards)
    for last in range(len(pile) - 1, 0, -1):
        other = _below(last + 1, words)
        pile[last], pile[other] = pile[other], pile[last]
    return pile


def first_seat(seats: int, seed: bytes) -> int:
    return _below(seats, _words(seed, "first"))


def _words(seed: bytes, purpose: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hashlib.sha256(seed + f"{purpose}:{block}".encode()).digest())


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `bound` would favour small results.
    fair = WORD_RANGE - WORD_RANGE % bound
    return next(word for word in words if word < fair) % bound
