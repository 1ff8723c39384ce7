"""Deals afresh the cards that a seat cannot see."""

from random import Random

from gameplay import bots
from gameplay.engine import Game
from gameplay.engine.cards import Card, TwoFaced, two_faced
from gameplay.engine.shuffle import SEED_BYTES


def of_the_pile(game: Game, rng: Random) -> Game:
    """The hands stay as they were. So does a top card whose back shows."""
    game = game.copy()
    shown = int(game.rules.deck.is_two_faced)
    game.seed, hidden = rng.randbytes(SEED_BYTES), game.draw_pile[shown:]
    game.draw_pile[shown:] = rng.sample(hidden, len(hidden))
    return game


def of_all_unseen(game: Game, memory: bots.Memory, rng: Random) -> Game:
    """For the seat on turn. Backs, cards that it saw go into a hand, and whether a +4 was a bluff all stay.

    Every other card of a rival's becomes one that it could be, going by what that rival has drawn on.
    """
    game = of_the_pile(game, rng)
    places: list[tuple[list[Card], int, int]] = []
    for seat, hand in enumerate(game.hands):
        if not game.rules.are_partners(game.turn, seat):
            known, could_be = memory.hands[seat].known[:], memory.hands[seat].cards[:]
            for place, card in enumerate(hand):
                if card in known:
                    known.remove(card)
                else:
                    places.append((hand, place, could_be.pop() if could_be else memory.sets.any_card))
    places.sort(key=lambda each: each[2].bit_count())
    places += [(game.draw_pile, place, memory.sets.any_card) for place in range(len(game.draw_pile))]
    faces = [str(cards[place]) for cards, place, _could_be in places]
    rng.shuffle(faces)
    for cards, place, possible in places:
        fitting = [at for at, face in enumerate(faces) if memory.sets.copies[face] & possible]
        face, old = faces.pop(rng.choice(fitting) if fitting else 0), cards[place]
        cards[place] = two_faced(face, old.back) if isinstance(old, TwoFaced) else face
    return game
