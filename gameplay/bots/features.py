"""Describes a move in numbers. A level's weights turn them into its worth."""

from collections.abc import Iterator, Sequence
from math import log

from gameplay.bots.situation import Situation
from gameplay.engine import Command, Rules, View, seating
from gameplay.engine.cards import Card, Color, Deck, Face
from gameplay.engine.legal import laid_down
from gameplay.engine.turn import bluff_penalty

Features = Iterator[tuple[str, float]]

MEAN_POINTS = 11
LONGEST_RUN = 5
PATIENT_DECISIONS = 60
USUAL_BLUFF_PENALTY = bluff_penalty(Rules())
# Between a challenge lost and one won lie the challenger's six cards, and what the bluffer draws.
LOST_CHALLENGE = 6


def describe(move: Command, situation: Situation) -> Features:
    """Accepting a penalty has no features: it is the zero that its alternatives must beat."""
    if move.card:
        yield from _play(move, move.card, situation)
    elif move.do in ("draw", "keep"):
        yield move.do, 1
        yield from _pass(situation)
        yield from _pass_by_house_rules(situation.view)
    elif move.do == "challenge":
        at_stake = LOST_CHALLENGE + bluff_penalty(situation.view.rules)
        yield "challenge", 1
        yield "suspicion", situation.suspicion() * at_stake / (LOST_CHALLENGE + USUAL_BLUFF_PENALTY)


def _pass(situation: Situation) -> Features:
    view, deck = situation.view, situation.deck
    follower = situation.seat_after(situation.seat, view.direction)
    yield "pass_with_wild", _count(deck, view.hand, None) > 0
    yield "pass_behind", log(len(view.hand) / situation.fewest_rival_cards)
    yield "pass_blocked", 1 - situation.holds(follower, situation.sets.playable_on(view.top, view.color))
    yield "pass_points", _points_against(deck, view.hand, situation.fewest_rival_cards)
    yield from _table(situation, view.hand, view.top, view.color, follower)


def _pass_by_house_rules(view: View) -> Features:
    if view.rules.draw_to_match and not view.drawn:
        yield "long_draw", 1
    if view.rules.number_finish and _numbers(view.rules.deck, view.hand) == [view.drawn]:
        yield "keeps_finisher", 1
    elif view.clocks.endless:
        # With no match limit, nothing else would stop two bots that each wait for the other.
        yield "dawdles", view.decision > PATIENT_DECISIONS


def _play(move: Command, lead: Card, situation: Situation) -> Features:
    view, deck, rest = situation.view, situation.deck, list(situation.view.hand)
    laid = laid_down(deck, rest, lead, move.last)
    for each in laid:
        rest.remove(each)
    card, face = laid[-1], deck.face_of[lead]
    color = move.color or deck.color_of[card] or view.color
    direction = -view.direction if face.reverses else view.direction
    follower = situation.seat_after(situation.seat, direction)
    yield (action, 1) if (action := _action(face)) else ("points", deck.points(laid) / 10)
    yield "stack", view.pending > 0
    if view.pending or _costs_a_turn(face, in_a_duel=seating.is_duel(view.counts)):
        yield "victim_short", 1 / view.counts[follower]
        if face.challengeable and _count(deck, rest, view.color):
            yield from _bluff(situation, follower)
        follower = situation.seat_after(follower, direction)
    yield from _hand_left(rest, card, color, view.rules, plays_again=follower == situation.seat)
    yield from _play_by_house_rules(view, laid, rest)
    if view.rules.seven_zero:
        giver = situation.seat_after(situation.seat, -direction) if face.rotates else move.target
        yield from _trade(situation, rest, giver)
    yield from _table(situation, rest, card, color, follower)


def _action(face: Face) -> str | None:
    """The feature that stands for the card's effect."""
    if face.draws:
        return "wild_penalty" if face.wild else "penalty"
    return "wild" if face.wild else "skip" if face.skips else "reverse" if face.reverses else None


def _costs_a_turn(face: Face, *, in_a_duel: bool) -> bool:
    return face.skips or face.draws > 0 or (face.reverses and in_a_duel)


def _bluff(situation: Situation, victim: int) -> Features:
    rules, rate = situation.view.rules, situation.memory.challenge_rate(victim)
    if not (situation.view.pending or rules.no_challenge):
        yield "bluff_risk", rate * bluff_penalty(rules) / USUAL_BLUFF_PENALTY


def _play_by_house_rules(view: View, laid: list[Card], rest: list[Card]) -> Features:
    rules = view.rules
    if len(laid) > 1:
        yield "shed", len(laid) - 1
    if rules.mixed_stacking or rules.deflect:
        yield "spared", view.pending
    if rules.number_finish:
        yield "no_finisher", not _numbers(rules.deck, rest)
        yield "spends_non_finisher", not _numbers(rules.deck, laid)


def _hand_left(rest: list[Card], card: Card, color: Color, rules: Rules, *, plays_again: bool) -> Features:
    deck = rules.deck
    wilds = _count(deck, rest, None)
    twin = deck.color_of[card] is not None and deck.face_of[card] in map(deck.face_of.get, rest)
    yield "last_of_color" if deck.color_of[card] else "last_wild", not _count(deck, rest, deck.color_of[card])
    yield "twin", twin
    yield "only_wilds", wilds == len(rest)
    yield "one_plain", 0 < wilds == len(rest) - 1
    if plays_again:
        yield "stranded", not (twin or _count(deck, rest, color))
        yield "runs_out", len(rest) <= LONGEST_RUN and _runs_out(rest, card, color, rules)


def _runs_out(hand: list[Card], top: Card, color: Color | None, rules: Rules) -> bool:
    """Whether a duellist can shed the hand with no turn for the rival. No colour: any may be named."""
    deck = rules.deck
    if not hand:
        return deck.face_of[top].number or not rules.number_finish
    return _costs_a_turn(deck.face_of[top], in_a_duel=True) and any(
        _runs_out(hand[:place] + hand[place + 1 :], card, deck.color_of[card], rules)
        for place, card in enumerate(hand)
        if color is None or deck.matches(card, top, color)
    )


def _trade(situation: Situation, rest: list[Card], giver: int | None) -> Features:
    """Under seven-zero, what comes of taking the hand of `giver`."""
    deck = situation.deck
    if giver is None:
        yield "keeps_trade", any(face.swaps or face.rotates for face in map(deck.face_of.__getitem__, rest))
    elif not situation.is_partner(giver):
        taken = situation.view.counts[giver]
        yield "trade_cards", log(len(rest) / taken)
        yield "trade_points", _points_against(deck, rest, taken)
        yield "trade_wilds", _count(deck, rest, None)


def _table(situation: Situation, hand: Sequence[Card], top: Card, color: Color, follower: int) -> Features:
    """How the pile, as the move leaves it, suits each seat. `follower` has the next turn."""
    deck, counts = situation.deck, situation.view.counts
    held, of_color = _count(deck, hand, color), situation.sets.of_color[color]
    yield "color_share", held / len(hand)
    yield "color_held", held > 0
    yield "color_unseen", len(deck.colors_beside(color)) * situation.share_of_unseen(of_color)
    if deck.color_of[top]:
        yield "face_unseen", 10 * situation.share_of_unseen(situation.sets.same_face[top] & ~of_color)
    for seat in seating.still_in(counts):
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


def _count(deck: Deck, hand: Sequence[Card], color: Color | None) -> int:
    return [deck.color_of[card] for card in hand].count(color)


def _numbers(deck: Deck, hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if deck.face_of[card].number]


def _points_against(deck: Deck, hand: Sequence[Card], hidden_cards: int) -> float:
    return log((deck.points(hand) + 10) / (MEAN_POINTS * hidden_cards + 10))
