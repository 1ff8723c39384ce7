"""What a move is certain to do, as far as its player can tell beforehand."""

from typing import NamedTuple

from gameplay.engine import Command, View, seating
from gameplay.engine.cards import Card, Color, Face
from gameplay.engine.legal import laid_down


class Prospect(NamedTuple):
    move: Command
    face: Face | None  # of the card that is played
    rest: list[Card]  # what stays of the hand
    giver: int | None  # whose hand is taken in its place
    top: Card
    color: Color | None  # None if chance or someone else decides it
    victim: int | None  # who loses a turn, or is faced with a penalty
    follower: int  # who plays next, unless the victim answers

    @property
    def draws(self) -> int:
        return self.face.draws if self.face else 0

    @property
    def is_wild(self) -> bool:
        return bool(self.face and self.face.wild)

    @property
    def flips(self) -> bool:
        return bool(self.face and self.face.flips)

    @property
    def punishes(self) -> bool:
        return bool(self.face and (self.face.draws or self.face.draws_to_color or self.face.roulette))


def of(move: Command, view: View) -> Prospect:
    deck, you, rest = view.rules.deck, view.turn, list(view.hand)
    if not move.card:
        follower = seating.seat_after(view.counts, you, view.direction)
        # A drawn card may be played at once.
        color = None if move.do == "draw" else move.color or view.color
        return Prospect(move, None, rest, None, view.top, color, None, follower)
    laid, face = laid_down(deck, rest, move.card, move.last), deck.face_of[move.card]
    for card in laid:
        rest.remove(card)
    direction = -view.direction if face.reverses else view.direction
    victim, follower = None, seating.seat_after(view.counts, you, direction)
    comes_back = face.reverses and seating.is_duel(view.counts)
    if comes_back and face.draws:
        victim = you
    elif face.skips_all:
        victim, follower = follower, you
    elif view.pending or comes_back or face.skips or face.draws or face.draws_to_color or face.roulette:
        victim, follower = follower, seating.seat_after(view.counts, follower, direction)
    giver = move.target
    if face.rotates and view.rules.seven_zero:
        giver = seating.seat_after(view.counts, you, -direction)
    color = None if face.flips or face.roulette else move.color or deck.color_of[laid[-1]]
    return Prospect(move, face, rest, giver, laid[-1], color, victim, follower)
