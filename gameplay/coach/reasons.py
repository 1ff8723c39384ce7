"""Why one move is better than another: the first fact in `FACTS` that is true of the position.

words.py has a sentence for each, which claims no more than is checked here.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gameplay.coach import prospects
from gameplay.coach.prospects import Prospect
from gameplay.coach.witness import Witness
from gameplay.engine import Command, Phase, View, seating
from gameplay.engine.cards import Card, Color
from gameplay.engine.turn import WRONG_CHALLENGE_EXTRA

NEARLY_OUT = 3
LAST_SECONDS = 45
TELLING_LEAD = 3  # in the cards that have been seen of two colours


class Why(NamedTuple):
    fact: str
    seat: int | None = None
    card: Card | None = None
    color: Color | None = None
    other_color: Color | None = None
    number: int = 0
    other_number: int = 0


class Fork(NamedTuple):
    """A position, and two ways on from it."""

    view: View
    witness: Witness
    played: Prospect
    advised: Prospect

    def is_rival(self, seat: int | None) -> bool:
        return seat is not None and not self.view.rules.are_partners(self.view.turn, seat)

    def of_color(self, cards: Sequence[Card], color: Color | None) -> int:
        """Wilds have no colour, and a card that is face down is of none."""
        return sum(self.view.rules.deck.color_of.get(card, "") == color for card in cards)

    def fitting(self, cards: Sequence[Card], after: Prospect) -> int:
        assert after.color
        return sum(self.view.rules.deck.matches(card, after.top, after.color) for card in cards)

    def size(self, after: Prospect) -> int:
        return len(after.rest) if after.giver is None else self.view.counts[after.giver]

    @property
    def colors(self) -> tuple[Color, Color] | None:
        """The advised one and the played one, if both are certain and they differ."""
        advised, played = self.advised.color, self.played.color
        return (advised, played) if advised and played and advised != played else None

    @property
    def keeps_hand(self) -> bool:
        return self.played.giver is None and self.advised.giver is None


def why(view: View, witness: Witness, played: Command, advised: Command) -> Why | None:
    fork = Fork(view, witness, prospects.of(played, view), prospects.of(advised, view))
    if view.phase is Phase.COLOR and view.rules.deck.face_of[view.top].roulette:
        return _of_a_roulette(fork)
    if fork.played.giver is not None and fork.size(fork.played) < fork.size(fork.advised):
        # No one sentence would outweigh the smaller hand that their trade got them.
        return None
    return next(filter(None, (fact(fork) for fact in FACTS)), None)


def _goes_out(fork: Fork) -> Why | None:
    return Why("goes_out") if fork.advised.face and not fork.advised.rest else None


def _of_a_penalty_owed(fork: Fork) -> Why | None:
    view, witness, played, advised = fork
    if view.phase is not Phase.PENALTY or played.face:
        return None
    if advised.face:
        return Why("passes_on", advised.victim) if advised.victim != view.turn else None
    player, color = seating.seat_after(view.counts, view.turn, -view.direction), view.challenge_color
    if advised.move.do == "accept":
        return Why("rash_challenge", player, color=color, number=WRONG_CHALLENGE_EXTRA)
    if fork.of_color(witness.memory.hands[player].known, color):
        return Why("seen_bluff", player, color=color)
    count = view.counts[player]
    return Why("likely_bluff", player, color=color, number=count) if count > NEARLY_OUT else None


def _of_a_roulette(fork: Fork) -> Why | None:
    """The hand is about to grow, so no other fact about a colour would hold."""
    better, worse = _seen(fork, fork.advised.color), _seen(fork, fork.played.color)
    if better >= worse:
        return None
    return Why("comes_sooner", None, None, fork.advised.color, fork.played.color, better, worse)


def _backfires(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if played.victim != view.turn or advised.victim == view.turn:
        return None
    may_stack = any(view.rules.deck.face_of[card].draws >= played.draws for card in played.rest)
    return None if may_stack else Why("backfires")


def _knocks_out(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if advised.victim is None or not (view.rules.deck.knock_out_at and fork.is_rival(advised.victim)):
        return None
    count = view.counts[advised.victim]
    room = view.rules.deck.knock_out_at - count - view.pending
    if advised.draws >= max(room, 1) and not (played.victim == advised.victim and played.draws >= room):
        return Why("knocks_out", advised.victim, number=count)
    return None


def _leaves_fewer(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    fewer, more = fork.size(advised), fork.size(played)
    if played.face and advised.face and fewer < more and advised.victim != view.turn:
        fact = "leaves_fewer" if advised.giver is None else "good_trade"
        return Why(fact, advised.giver, number=fewer, other_number=more)
    return None


def _gives_little_away(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if played.giver is None or advised.giver is not None or len(played.rest) >= view.counts[played.giver]:
        return None
    return Why("bad_trade", played.giver, number=len(played.rest), other_number=view.counts[played.giver])


def _stops_a_rival(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    rival, count = played.follower, view.counts[played.follower]
    if count > NEARLY_OUT or not fork.is_rival(rival) or played.victim is not None or not fork.keeps_hand:
        return None
    if advised.victim == rival:
        return Why("punishes_leader" if advised.punishes else "skips_leader", rival, number=count)
    if advised.face and advised.face.reverses and advised.follower != rival:
        return Why("turns_away", rival, number=count)
    return None


def _plays_when_able(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    sheds = fork.size(advised) < len(played.rest) and advised.victim != view.turn
    if played.move.do in ("draw", "keep") and sheds:
        return Why("could_play", number=fork.size(advised))
    return None


def _sheds_points(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    seconds, points = (view.clocks.match - view.now) // 1000, view.rules.deck.points
    saved = points(played.rest) - points(advised.rest)
    if seconds < LAST_SECONDS and saved > 1 and fork.keeps_hand:
        return Why("sheds_points", number=saved)
    return None


def _keeps_a_finisher(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    had, has = (any(view.rules.deck.face_of[card].number for card in each.rest) for each in (played, advised))
    return Why("keeps_finisher") if view.rules.number_finish and fork.keeps_hand and has > had else None


def _keeps_an_answer(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    deck = view.rules.deck
    if not (deck.stacks_upward and played.draws and fork.keeps_hand and played.move.card in advised.rest):
        return None
    is_best = all(deck.face_of[card].draws < played.draws for card in played.rest)
    return Why("keeps_answer", card=played.move.card) if is_best else None


def _keeps_a_wild(fork: Fork) -> Why | None:
    _view, _witness, played, advised = fork
    if played.is_wild and not (advised.is_wild or advised.flips) and advised.giver is None:
        return Why("keeps_wild", card=played.move.card)
    return None


def _plays_again(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if advised.follower != view.turn or advised.punishes or view.pending or played.follower == view.turn:
        return None
    may_follow = advised.color and fork.fitting(advised.rest, advised) and not view.rules.number_finish
    return Why("plays_again") if may_follow else None


def _of_a_flip(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if played.flips == advised.flips:
        return None
    held, behind = fork.of_color(view.hand, None), fork.of_color(view.backs[view.turn], None)
    if advised.flips:
        return Why("flip_brings_wilds", number=behind) if behind > held else None
    if held > behind:
        return Why("flip_loses_wilds", number=held)
    wilds, seat = max(
        (fork.of_color(backs, None), seat) for seat, backs in enumerate(view.backs) if fork.is_rival(seat)
    )
    return Why("flip_arms_rival", seat, number=wilds) if wilds else None


def _blocks_the_next(fork: Fork) -> Why | None:
    view, witness, played, advised = fork
    rival = advised.follower
    if rival != played.follower or not (fork.is_rival(rival) and fork.keeps_hand):
        return None
    known = witness.memory.hands[rival].known
    is_certain = advised.color and played.color and len(known) == view.counts[rival]
    if is_certain and fork.fitting(known, played) and not fork.fitting(known, advised):
        return Why("seen_stuck", rival)
    if not (colors := fork.colors):
        return None
    better, worse = colors
    if fork.of_color(known, worse) > fork.of_color(known, better):
        return Why("seen_color", rival, color=worse, number=fork.of_color(known, worse))
    if (rival, better) in witness.drew_on and (rival, worse) not in witness.drew_on:
        return Why("drew_on", rival, color=better)
    return Why("their_color", rival, color=worse) if witness.named.get(rival) == worse else None


def _suits_the_hand(fork: Fork) -> Why | None:
    if not (fork.keeps_hand and (colors := fork.colors)):
        return None
    more, fewer = (
        fork.of_color(fork.advised.rest, colors[0]),
        fork.of_color(fork.played.rest, colors[1]),
    )
    if more <= fewer:
        return None
    return Why("own_color" if fewer else "no_own_color", None, None, *colors, more, fewer)


def _is_no_bluff(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    risked, risks = (bool(each.face and each.face.challengeable) for each in (played, advised))
    if risked > risks and fork.of_color(view.hand, view.color):
        return None if view.pending or view.rules.no_challenge else Why("bluffed", color=view.color)
    return None


def _punishes(fork: Fork) -> Why | None:
    _view, _witness, played, advised = fork
    if advised.punishes and not played.punishes and fork.is_rival(advised.victim):
        return Why("punishes", advised.victim)
    return None


def _keeps_a_weapon(fork: Fork) -> Why | None:
    view, _witness, played, advised = fork
    if played.victim is None or advised.victim is not None or advised.giver is not None or advised.flips:
        return None
    fewest = min(count for seat, count in enumerate(view.counts) if count and fork.is_rival(seat))
    if fewest > NEARLY_OUT and played.move.card in advised.rest:
        return Why("keeps_weapon", card=played.move.card, number=fewest)
    return None


def _is_scarce(fork: Fork) -> Why | None:
    if not (colors := fork.colors):
        return None
    more, fewer = _seen(fork, colors[0]), _seen(fork, colors[1])
    return Why("scarce", None, None, *colors, more, fewer) if more >= fewer + TELLING_LEAD else None


def _seen(fork: Fork, color: Color | None) -> int:
    return fork.of_color([*fork.view.hand, *fork.witness.memory.discards], color)


FACTS: tuple[Callable[[Fork], Why | None], ...] = (
    _goes_out,
    _of_a_penalty_owed,
    _backfires,
    _knocks_out,
    _leaves_fewer,
    _gives_little_away,
    _stops_a_rival,
    _plays_when_able,
    _sheds_points,
    _keeps_a_finisher,
    _keeps_an_answer,
    _keeps_a_wild,
    _plays_again,
    _of_a_flip,
    _blocks_the_next,
    _suits_the_hand,
    _is_no_bluff,
    _punishes,
    _keeps_a_weapon,
    _is_scarce,
)
