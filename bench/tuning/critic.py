"""Learns each seat's chance of winning from a look at every hand. It only judges moves: no bot has it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import exp, log, sqrt

from gameplay.engine import Game, seating
from gameplay.engine.cards import Card, Deck

RATE = 0.03
LATE_MS = 60_000

# By seat that is still in: what stands for and against it, in numbers.
Position = dict[int, dict[str, float]]


def position_of(game: Game, styles: Sequence[str]) -> Position:
    """`styles` names each seat's player, since some are stronger."""
    return {seat: _standing(game, seat) | {styles[seat]: 1} for seat in seating.still_in(game.hands)}


def _standing(game: Game, seat: int) -> dict[str, float]:
    deck, hand = game.rules.deck, game.hands[seat]
    size, on_turn = len(hand), seat == game.turn
    fewest = min(len(other) for other in game.hands if other and other is not hand)
    plays = any(deck.matches(card, game.top, game.color) for card in hand)
    standing = {
        "size": log(size),
        "short": 1 / size,
        "long": (size / 20) ** 3,
        "colors": len({deck.color_of[card] for card in hand} - {None}) / 4,
        "points": max(0, 1 - (game.clocks.match - game.now) / LATE_MS) * log(deck.points(hand) + 10),
        "on turn": on_turn / size,
        "owes": on_turn * game.pending / 10,
        f"plays {on_turn}": plays,
        f"plays short {on_turn}": plays / size,
    }
    for kind, count in _kinds(deck, hand).items():
        standing |= {
            kind: sqrt(count),
            f"{kind} short": count / size,
            f"{kind} threatened": (size > fewest) / fewest,
            f"{kind} owes": on_turn * game.pending / 10,
        }
    return standing


def _kinds(deck: Deck, hand: Iterable[Card]) -> Counter[str]:
    faces = map(deck.face_of.__getitem__, hand)
    return Counter(face.name for face in faces if not face.number or face.swaps or face.rotates)


class Critic:
    def __init__(self) -> None:
        self._weights = defaultdict[str, float](float, size=-1)
        self._squares = defaultdict[str, float](lambda: 1)

    def chances(self, position: Position) -> dict[int, float]:
        odds = {
            seat: exp(sum(self._weights[name] * value for name, value in standing.items()))
            for seat, standing in position.items()
        }
        return {seat: own / sum(odds.values()) for seat, own in odds.items()}

    def learn(self, position: Position, wins: Sequence[float]) -> None:
        """One step of AdaGrad towards how the match ended."""
        for seat, chance in self.chances(position).items():
            error = wins[seat] / sum(wins) - chance
            for name, value in position[seat].items():
                self._squares[name] += (error * value) ** 2
                self._weights[name] += RATE * error * value / sqrt(self._squares[name])
