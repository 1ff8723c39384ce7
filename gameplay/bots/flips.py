"""Features for a deck with two sides: what the backs say of a Flip."""

from math import log, sqrt

from gameplay.bots.memory import Memory
from gameplay.bots.situation import Features, Situation
from gameplay.engine.cards import Card


def turned_over(situation: Situation) -> Situation:
    """The table after a Flip, with every hand open. One's own still has the back of the Flip itself."""
    view = situation.view
    [side] = [side for side in situation.deck.sides if side is not view.side]
    turned = view._replace(hands=view.backs, color=side.suits[0].name)
    return Situation(turned, Memory.of(turned, ()))


def pile_hides_a_wild(situation: Situation) -> bool:
    back = situation.view.pile_back
    return back is not None and situation.deck.face_of[back].wild


def of_a_flip(now: Situation, turned: Situation, rest: list[Card]) -> Features:
    """What each hand gains by it. A gain matters more to a short hand."""
    sets, deck, counts, backs = now.sets, now.deck, now.view.counts, turned.view.hand
    kept = len(rest) / len(backs)  # nobody knows which back goes with the Flip
    others = [seat for seat in now.still_in if seat != now.seat]
    yield "flip_to_dark", now.view.side is deck.sides[0]
    yield "flip_points", log((kept * deck.points(backs) + 10) / (deck.points(rest) + 10))
    kinds = {"wilds": sets.wilds, "penalties": sets.penalties, "skips": sets.skips, "flips": sets.flips}
    for kind, cards in kinds.items():
        yield f"flip_{kind}", (kept * sets.count(backs, cards) - sets.count(rest, cards)) / sqrt(len(rest))
        for seat in others:
            gain = (turned.expects(seat, cards) - now.expects(seat, cards)) / sqrt(counts[seat])
            yield (
                (f"flip_{kind}", gain) if now.is_partner(seat) else (f"flip_rival_{kind}", gain / len(others))
            )
