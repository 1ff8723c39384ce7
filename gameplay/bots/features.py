"""Describes a move in numbers. A level's weights turn them into its worth."""

from collections.abc import Iterator, Sequence
from math import log

from gameplay.bots.cardsets import OF_COLOR, SAME_FACE, playable_on
from gameplay.bots.outlook import Outlook
from gameplay.engine import Command, Rules, View, cards
from gameplay.engine.cards import (
    COLOR_OF,
    DRAW_TWO,
    FACE_OF,
    NUMBERS,
    REVERSE,
    SKIP,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Color,
)
from gameplay.engine.legal import laid_down
from gameplay.engine.turn import bluff_penalty

Features = Iterator[tuple[str, float]]

ACTIONS = {SKIP: "skip", REVERSE: "reverse", DRAW_TWO: "draw_two", WILD: "wild", WILD_DRAW_FOUR: "draw_four"}
COSTS_A_TURN = frozenset({SKIP, DRAW_TWO, WILD_DRAW_FOUR})
COSTS_A_TURN_IN_A_DUEL = COSTS_A_TURN | {REVERSE}
MEAN_POINTS = 11
LONGEST_RUN = 5
PATIENT_DECISIONS = 60
USUAL_BLUFF_PENALTY = bluff_penalty(Rules())
# Between a challenge lost and one won lie the challenger's six cards, and what the bluffer draws.
LOST_CHALLENGE = 6


def describe(move: Command, outlook: Outlook) -> Features:
    """Accepting a penalty has no features: it is the zero that its alternatives must beat."""
    if move.card:
        yield from _play(move, move.card, outlook)
    elif move.do in ("draw", "keep"):
        yield move.do, 1
        yield from _pass(outlook)
        yield from _pass_by_house_rules(outlook.view)
    elif move.do == "challenge":
        at_stake = LOST_CHALLENGE + bluff_penalty(outlook.view.rules)
        yield "challenge", 1
        yield "suspicion", outlook.suspicion() * at_stake / (LOST_CHALLENGE + USUAL_BLUFF_PENALTY)


def _pass(outlook: Outlook) -> Features:
    view = outlook.view
    follower = outlook.seat_after(outlook.seat, view.direction)
    yield "pass_with_wild", _count(view.hand, None) > 0
    yield "pass_behind", log(len(view.hand) / outlook.fewest_rival_cards)
    yield "pass_blocked", 1 - outlook.holds(follower, playable_on(view.top, view.color))
    yield "pass_points", _points_against(view.hand, outlook.fewest_rival_cards)
    yield from _table(outlook, view.hand, view.top, view.color, follower)


def _pass_by_house_rules(view: View) -> Features:
    if view.rules.draw_to_match and not view.drawn:
        yield "long_draw", 1
    if view.rules.number_finish and _numbers(view.hand) == [view.drawn]:
        yield "keeps_finisher", 1
    elif view.clocks.endless:
        # With no match limit, nothing else would stop two bots that each wait for the other.
        yield "dawdles", view.decision > PATIENT_DECISIONS


def _play(move: Command, lead: Card, outlook: Outlook) -> Features:
    view, rest = outlook.view, list(outlook.view.hand)
    laid = laid_down(rest, lead, move.last)
    for each in laid:
        rest.remove(each)
    card, face = laid[-1], FACE_OF[lead]
    color = move.color or COLOR_OF[card] or view.color
    direction = -view.direction if face == REVERSE else view.direction
    follower = outlook.seat_after(outlook.seat, direction)
    yield (ACTIONS[face], 1) if face in ACTIONS else ("points", cards.points(laid) / 10)
    yield "stack", view.pending > 0
    if view.pending or face in (COSTS_A_TURN_IN_A_DUEL if len(view.counts) == 2 else COSTS_A_TURN):
        yield "victim_short", 1 / view.counts[follower]
        if card == WILD_DRAW_FOUR and _count(rest, view.color):
            yield from _bluff(outlook, follower)
        follower = outlook.seat_after(follower, direction)
    yield from _hand_left(rest, card, color, view.rules, plays_again=follower == outlook.seat)
    yield from _play_by_house_rules(view, laid, rest)
    if view.rules.seven_zero:
        giver = outlook.seat_after(outlook.seat, -direction) if face == "0" else move.target
        yield from _trade(outlook, rest, giver)
    yield from _table(outlook, rest, card, color, follower)


def _bluff(outlook: Outlook, victim: int) -> Features:
    rules = outlook.view.rules
    if not (outlook.view.pending or rules.no_challenge):
        yield "bluff_risk", outlook.memory.challenge_rate(victim) * bluff_penalty(rules) / USUAL_BLUFF_PENALTY


def _play_by_house_rules(view: View, laid: list[Card], rest: list[Card]) -> Features:
    rules = view.rules
    if len(laid) > 1:
        yield "shed", len(laid) - 1
    if rules.mixed_stacking or rules.deflect:
        yield "spared", view.pending
    if rules.number_finish:
        yield "no_finisher", not _numbers(rest)
        yield "spends_non_finisher", not _numbers(laid)


def _hand_left(rest: list[Card], card: Card, color: Color, rules: Rules, *, plays_again: bool) -> Features:
    wilds = _count(rest, None)
    twin = COLOR_OF[card] is not None and FACE_OF[card] in map(FACE_OF.get, rest)
    yield "last_of_color" if COLOR_OF[card] else "last_wild", not _count(rest, COLOR_OF[card])
    yield "twin", twin
    yield "only_wilds", wilds == len(rest)
    yield "one_plain", 0 < wilds == len(rest) - 1
    if plays_again:
        yield "stranded", not (twin or _count(rest, color))
        yield "runs_out", len(rest) <= LONGEST_RUN and _runs_out(rest, card, color, rules)


def _runs_out(hand: list[Card], top: Card, color: Color | None, rules: Rules) -> bool:
    """Whether a duellist can shed the hand with no turn for the rival. No colour: any may be named."""
    if not hand:
        return FACE_OF[top] in NUMBERS or not rules.number_finish
    return FACE_OF[top] in COSTS_A_TURN_IN_A_DUEL and any(
        _runs_out(hand[:place] + hand[place + 1 :], card, COLOR_OF[card], rules)
        for place, card in enumerate(hand)
        if color is None or cards.matches(card, top, color)
    )


def _trade(outlook: Outlook, rest: list[Card], giver: int | None) -> Features:
    """Under seven-zero, what comes of taking the hand of `giver`."""
    if giver is None:
        yield "keeps_trade", any(FACE_OF[card] in ("0", "7") for card in rest)
    elif not outlook.is_partner(giver):
        taken = outlook.view.counts[giver]
        yield "trade_cards", log(len(rest) / taken)
        yield "trade_points", _points_against(rest, taken)
        yield "trade_wilds", _count(rest, None)


def _table(outlook: Outlook, hand: Sequence[Card], top: Card, color: Color, follower: int) -> Features:
    """How the pile, as the move leaves it, suits each seat. `follower` has the next turn."""
    held, of_color = _count(hand, color), OF_COLOR[color]
    yield "color_share", held / len(hand)
    yield "color_held", held > 0
    yield "color_unseen", 4 * outlook.share_of_unseen(of_color)
    if COLOR_OF[top]:
        yield "face_unseen", 10 * outlook.share_of_unseen(SAME_FACE[top] & ~of_color)
    for seat, count in enumerate(outlook.view.counts):
        if seat == outlook.seat:
            continue
        has_color = outlook.holds(seat, of_color)
        if seat != follower:
            yield "partner_plays" if outlook.is_partner(seat) else "others_color", has_color / count
            continue
        plays = outlook.holds(seat, playable_on(top, color))
        if outlook.is_partner(seat):
            yield "partner_next", 1
            yield "partner_plays", plays / count
            yield "partner_out", plays * (count == 1)
        else:
            remembered = outlook.memory.hands[seat]
            yield "rival_plays", plays
            yield "rival_short", plays / count
            yield "rival_out", plays * (count == 1)
            yield "rival_color", has_color
            yield "rival_chose", remembered.chose == color
            yield "rival_left", remembered.left == color
            yield "color_stays", (held > 0) * (1 - plays + has_color)


def _count(hand: Sequence[Card], color: Color | None) -> int:
    return [COLOR_OF[card] for card in hand].count(color)


def _numbers(hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if FACE_OF[card] in NUMBERS]


def _points_against(hand: Sequence[Card], hidden_cards: int) -> float:
    return log((cards.points(hand) + 10) / (MEAN_POINTS * hidden_cards + 10))
