"""Features for a deck whose penalties stack upward, and where too large a hand is out."""

from collections.abc import Sequence
from math import log

from gameplay.bots.situation import Features, Situation
from gameplay.engine.cards import Card, Color, Deck, Face


def chance_of_overdrawing(situation: Situation, seat: int) -> float:
    """That the seat is out before it draws a card that fits."""
    view = situation.view
    fits = situation.share_of_unseen(situation.sets.playable_on(view.top, view.color))
    return _chance_of_no(fits, situation, seat)


def _chance_of_no(share: float, situation: Situation, seat: int) -> float:
    return (1 - share) ** (situation.deck.knock_out_at - situation.view.counts[seat] - 1)


def of_a_penalty(situation: Situation, face: Face, rest: list[Card], victim: int) -> Features:
    view, sets, limit = situation.view, situation.sets, situation.deck.knock_out_at
    if face.roulette:
        yield "knocks_out", _chance_of_no(1 / situation.cards_until(view.color), situation, victim)
    if not face.draws:
        return
    total, answers = view.pending + face.draws, sets.drawing_at_least[face.draws]
    answered, load = situation.holds(victim, answers), min(1, (view.counts[victim] + total) / limit)
    yield "spared_the_end", len(view.hand) + view.pending >= limit
    yield "lands", (1 - answered) * total / 10
    yield "loads", (1 - answered) * load**2
    yield "knocks_out", (1 - answered) * (load == 1)
    best = _best_answer(situation.deck, rest)
    beaten = situation.holds(victim, answers & sets.drawing_at_least[best + 1])
    yield "comes_back", beaten * (total + face.draws) / 10
    yield "comes_back_to_end_it", beaten * (len(rest) + total + max(face.draws, best + 2) >= limit)
    yield "goes_round", (answered - beaten) * total / 10


def of_a_penalty_on_oneself(situation: Situation, face: Face, rest: list[Card]) -> Features:
    view, faces = situation.view, [situation.deck.face_of[card] for card in rest]
    limit, total = situation.deck.knock_out_at, view.pending + face.draws
    if any(each.draws >= face.draws and each is not face for each in faces):
        yield "boomerang", 1
        yield "spared_the_end", len(view.hand) + view.pending >= limit
    elif all(each is face for each in faces):
        yield "runs_out", not view.rules.number_finish
    else:
        yield "backfires", total
        yield "backfires_to_end_it", len(rest) + total >= limit


def of_a_hand(situation: Situation, rest: list[Card], top: Card, color: Color, giver: int | None) -> Features:
    """What a play leaves, which goes to someone else if there is a `giver` of another."""
    sets, deck, size = situation.sets, situation.deck, len(rest)
    best, load, plays = _best_answer(deck, rest) / 10, size / deck.knock_out_at, _plays_needed(deck, rest)
    if giver is None:
        yield "best_answer", best
        yield "answer_under_load", best * load
        yield "penalties_kept", sets.count(rest, sets.penalties) ** 0.5
        yield "plays_saved", log(len(situation.view.hand) / plays)
        yield (
            "trade_in_reserve",
            (sets.count(rest, sets.traders) > 0) * log(size / situation.fewest_rival_cards),
        )
        return
    taken, playable = situation.view.counts[giver], sets.playable_on(top, color)
    gain = log(size / taken)
    yield "trade", 1
    yield "trade_loss", max(0, taken - size)
    yield "trade_load", load**2 - (taken / deck.knock_out_at) ** 2
    yield "takes_short", 1 / taken
    yield "takes_penalties", situation.expects(giver, sets.penalties) ** 0.5
    yield "takes_trade", situation.holds(giver, sets.traders)
    yield "gives_short", 1 / plays
    yield "gives_answer", best
    yield "gives_no_play", not sets.count(rest, playable)
    yield "gives_trade", gain * (sets.count(rest, sets.traders) > 0)
    yield "gives_trade_at_once", gain * (sets.count(rest, sets.traders & playable) > 0)


def _best_answer(deck: Deck, hand: Sequence[Card]) -> int:
    return max(deck.face_of[card].draws for card in hand)


def _plays_needed(deck: Deck, hand: Sequence[Card]) -> int:
    """A colour that can be shed takes one."""
    shed = {deck.color_of[card] for card in hand if deck.face_of[card].sheds_color}
    return len(shed) + sum(deck.color_of[card] not in shed for card in hand)
