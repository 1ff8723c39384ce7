"""Features for how the pile, as a move leaves it, suits each seat."""

from collections.abc import Sequence
from math import log

from gameplay.bots import flips, knock_outs
from gameplay.bots.situation import Features, Situation
from gameplay.engine.cards import Card, Color
from gameplay.engine.decks.classic import CLASSIC


def describe(situation: Situation, hand: Sequence[Card], top: Card, color: Color, follower: int) -> Features:
    """`follower` has the next turn."""
    deck, counts = situation.deck, situation.view.counts
    held, of_color = situation.of_color(hand, color), situation.sets.of_color[color]
    yield "color_share", held / len(hand)
    yield "color_held", held > 0
    yield "color_unseen", len(deck.colors_beside(color)) * situation.share_of_unseen(of_color)
    if deck.color_of[top]:
        yield "face_unseen", 10 * situation.share_of_unseen(situation.sets.same_face[top] & ~of_color)
    for seat in situation.still_in:
        if seat == situation.seat:
            continue
        count, has_color = counts[seat], situation.holds(seat, of_color)
        if seat != follower:
            yield "partner_plays" if situation.is_partner(seat) else "others_color", has_color / count
            continue
        plays = situation.holds(seat, situation.sets.playable_on(top, color))
        if situation.is_partner(seat):
            yield "partner_next", 1
            yield "partner_plays", plays / count
            yield "partner_out", plays * (count == 1)
        else:
            remembered = situation.memory.hands[seat]
            yield "rival_plays", plays
            yield "rival_short", plays / count
            yield "rival_out", plays * (count == 1)
            yield "rival_color", has_color
            yield "rival_chose", remembered.chose == color
            yield "rival_left", remembered.left == color
            yield "color_stays", (held > 0) * (1 - plays + has_color)
            if deck is not CLASSIC:
                yield from _reply(situation, hand, top, color, seat)


def in_any_color(
    situation: Situation, hand: Sequence[Card], top: Card, colors: Sequence[Color], follower: int
) -> Features:
    """The mean, where the colour is left to chance or to someone else."""
    for color in colors:
        for name, value in describe(situation, hand, top, color, follower):
            yield name, value / len(colors)


def _reply(situation: Situation, hand: Sequence[Card], top: Card, color: Color, rival: int) -> Features:
    """What the next player could do. It is worth a closer look where much of their hand is known."""
    sets, count = situation.sets, situation.view.counts[rival]
    playable = sets.playable_on(top, color)
    plain, stuck = playable & ~sets.wilds, 1 - situation.holds(rival, playable)
    yield "rival_plain", situation.holds(rival, plain)
    yield "rival_punishes", situation.holds(rival, plain & sets.penalties)
    yield "rival_skips", situation.holds(rival, plain & sets.skips)
    yield "rival_share", situation.expects(rival, sets.of_color[color]) / count
    if situation.deck.is_two_faced:
        yield "rival_flips", situation.holds(rival, plain & sets.flips)
        yield "gives_wild_back", stuck * flips.pile_hides_a_wild(situation)
    if situation.deck.knock_out_at:
        yield "rival_trades", situation.holds(rival, plain & sets.traders) * max(0, log(count / len(hand)))
        yield "rival_overdraws", stuck * knock_outs.chance_of_overdrawing(situation, rival)
