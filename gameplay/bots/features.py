"""Describes a move in numbers. A level's weights turn them into its worth."""

from collections.abc import Sequence
from math import log

from gameplay.bots import flips, knock_outs, pile
from gameplay.bots.situation import Features, Situation
from gameplay.engine import Command, Rules, View
from gameplay.engine.cards import Card, Color, Deck, Face
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.legal import laid_down
from gameplay.engine.turn import WRONG_CHALLENGE_EXTRA, bluff_penalty

MEAN_POINTS = 11
LONGEST_RUN = 5
PATIENT_DECISIONS = 60
USUAL_BLUFF_PENALTY = bluff_penalty(Rules())
# Between a challenge lost and one won lie the challenger's six cards, and the bluffer's two.
USUAL_STAKE = 8


def describe(move: Command, situation: Situation) -> Features:
    """Accepting a penalty has no features: it is the zero that its alternatives must beat."""
    if move.card:
        yield from _play(move, move.card, situation)
    elif move.do in ("draw", "keep"):
        yield move.do, 1
        yield from _pass(situation)
        yield from _pass_by_house_rules(situation.view)
    elif move.do == "challenge":
        yield "challenge", 1
        yield "suspicion", situation.suspicion() * _at_stake(situation.view) / USUAL_STAKE
    elif move.color:
        yield from _name(move.color, situation)


def _at_stake(view: View) -> int:
    """In a challenge. A colour comes about once in as many cards as there are colours."""
    if view.owes_color:
        return 2 * len(view.side.suits) + WRONG_CHALLENGE_EXTRA
    return view.pending + WRONG_CHALLENGE_EXTRA + bluff_penalty(view.rules)


def _name(color: Color, situation: Situation) -> Features:
    view = situation.view
    if situation.deck.face_of[view.top].roulette:
        yield "named_draws", situation.cards_until(color)
    yield from pile.describe(
        situation, view.hand, view.top, color, situation.seat_after(situation.seat, view.direction)
    )


def _pass(situation: Situation) -> Features:
    view, deck = situation.view, situation.deck
    follower = situation.seat_after(situation.seat, view.direction)
    yield "pass_with_wild", situation.of_color(view.hand, None) > 0
    yield "pass_behind", log(len(view.hand) / situation.fewest_rival_cards)
    yield "pass_blocked", 1 - situation.holds(follower, situation.sets.playable_on(view.top, view.color))
    yield "pass_points", _points_against(deck, view.hand, situation.fewest_rival_cards)
    yield from pile.describe(situation, view.hand, view.top, view.color, follower)
    if deck.is_two_faced and not view.drawn:
        yield "takes_wild_back", flips.pile_hides_a_wild(situation)
    if deck.knock_out_at:
        yield "overdraws", knock_outs.chance_of_overdrawing(situation, situation.seat)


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
    card, face, in_a_duel = laid[-1], deck.face_of[lead], situation.in_a_duel
    color = move.color or deck.color_of[card] or view.color
    direction = -view.direction if face.reverses else view.direction
    follower = situation.seat if face.skips_all else situation.seat_after(situation.seat, direction)
    yield (action, 1) if (action := _action(face)) else ("points", deck.points(laid) / 10)
    yield "stack", view.pending > 0
    if in_a_duel and face.draws and face.reverses:
        yield from knock_outs.of_a_penalty_on_oneself(situation, face, rest)
    elif view.pending or face.roulette or _costs_a_turn(face, in_a_duel=in_a_duel):
        yield "victim_short", 1 / view.counts[follower]
        if face.challengeable and situation.of_color(rest, view.color):
            yield from _bluff(situation, follower)
        if deck is not CLASSIC:
            yield from _penalty(situation, face, color, rest, follower)
        follower = situation.seat_after(follower, direction)
    if face.flips:
        yield from _flip(situation, card, rest, follower)
        return
    giver = situation.seat_after(situation.seat, -direction) if face.rotates else move.target
    # Where hands are passed all the time, one that is given away is not judged as if it were kept.
    gives_it_away = deck.knock_out_at and giver is not None
    if not gives_it_away:
        yield from _hand_left(situation, rest, card, color, plays_again=follower == situation.seat)
    yield from _play_by_house_rules(view, laid, rest)
    if view.rules.seven_zero:
        yield from _trade(situation, rest, giver)
    if deck.knock_out_at:
        yield from knock_outs.of_a_hand(situation, rest, card, color, giver)
    if face.roulette:
        yield from pile.in_any_color(situation, rest, card, deck.colors_beside(color), follower)
    elif not gives_it_away:
        yield from pile.describe(situation, rest, card, color, follower)


def _action(face: Face) -> str | None:
    """The feature that stands for the card's effect."""
    if face.number:
        return None
    if face.draws or face.draws_to_color:
        return "wild_penalty" if face.wild else "penalty"
    if face.wild:
        return "roulette" if face.roulette else "wild"
    if face.skips or face.skips_all:
        return "skip" if face.skips else "skip_all"
    return "reverse" if face.reverses else "flip" if face.flips else None


def _costs_a_turn(face: Face, *, in_a_duel: bool) -> bool:
    """The next seat's. Between two seats, a penalty that reverses falls on its own player instead."""
    if face.reverses:
        return in_a_duel != bool(face.draws)
    return face.skips or face.draws > 0 or face.draws_to_color


def _penalty(situation: Situation, face: Face, color: Color, rest: list[Card], victim: int) -> Features:
    if face.draws_to_color:
        yield "penalty_size", situation.cards_until(color) / 4
    else:
        yield "penalty_size", face.draws / 4
    if situation.deck.knock_out_at:
        yield from knock_outs.of_a_penalty(situation, face, rest, victim)


def _flip(situation: Situation, card: Card, rest: list[Card], follower: int) -> Features:
    turned, underneath = flips.turned_over(situation), situation.memory.underneath
    uncovered = underneath and situation.deck.color_of[underneath]
    colors = [uncovered] if uncovered else situation.deck.colors_beside(turned.view.color)
    yield from flips.of_a_flip(situation, turned, rest)
    yield from pile.in_any_color(turned, turned.view.hand, card, colors, follower)


def _bluff(situation: Situation, victim: int) -> Features:
    rules, rate = situation.view.rules, situation.memory.challenge_rate(victim)
    if not (situation.view.pending or rules.no_challenge):
        yield "bluff_risk", rate * bluff_penalty(rules) / USUAL_BLUFF_PENALTY


def _play_by_house_rules(view: View, laid: list[Card], rest: list[Card]) -> Features:
    rules = view.rules
    if len(laid) > 1:
        yield "shed", len(laid) - 1
    if rules.mixed_stacking or rules.deflect or rules.deck.stacks_upward:
        yield "spared", view.pending
    if rules.number_finish:
        yield "no_finisher", not _numbers(rules.deck, rest)
        yield "spends_non_finisher", not _numbers(rules.deck, laid)


def _hand_left(
    situation: Situation, rest: list[Card], card: Card, color: Color, *, plays_again: bool
) -> Features:
    deck = situation.deck
    wilds = situation.of_color(rest, None)
    twin = deck.color_of[card] is not None and deck.face_of[card] in map(deck.face_of.get, rest)
    yield (
        "last_of_color" if deck.color_of[card] else "last_wild",
        not situation.of_color(rest, deck.color_of[card]),
    )
    yield "twin", twin
    yield "only_wilds", wilds == len(rest)
    yield "one_plain", 0 < wilds == len(rest) - 1
    if plays_again:
        yield "stranded", not (twin or situation.of_color(rest, color))
        yield "runs_out", len(rest) <= LONGEST_RUN and _runs_out(situation, rest, card, color)


def _runs_out(situation: Situation, hand: list[Card], top: Card, color: Color | None) -> bool:
    """Whether the hand can be shed with no turn for a rival. No colour: any may be named."""
    deck = situation.deck
    face = deck.face_of[top]
    if not hand:
        return face.number or not situation.view.rules.number_finish
    return (face.skips_all or (situation.in_a_duel and _costs_a_turn(face, in_a_duel=True))) and any(
        _runs_out(situation, hand[:place] + hand[place + 1 :], card, deck.color_of[card])
        for place, card in enumerate(hand)
        if color is None or deck.matches(card, top, color)
    )


def _trade(situation: Situation, rest: list[Card], giver: int | None) -> Features:
    """Under seven-zero, what comes of taking the hand of `giver`."""
    deck = situation.deck
    if giver is None:
        yield "keeps_trade", situation.sets.count(rest, situation.sets.traders) > 0
    elif not situation.is_partner(giver):
        taken = situation.view.counts[giver]
        yield "trade_cards", log(len(rest) / taken)
        yield "trade_points", _points_against(deck, rest, taken)
        yield "trade_wilds", situation.of_color(rest, None)


def _numbers(deck: Deck, hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if deck.face_of[card].number]


def _points_against(deck: Deck, hand: Sequence[Card], hidden_cards: int) -> float:
    return log((deck.points(hand) + 10) / (MEAN_POINTS * hidden_cards + 10))
