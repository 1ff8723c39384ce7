"""Positions for bots to decide in."""

from random import Random

from gameplay import bots, engine
from gameplay.bots.situation import Situation
from gameplay.engine import HOUSE_RULES, Clocks, Command, Game, Rules
from gameplay.engine.cards import read_card
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.legal import may_jump_in
from gameplay.engine.rules import cards_in_play

DECK = cards_in_play(Rules())
EVERY_RULE_SET = [Rules(*(bool(number >> bit & 1) for bit in range(4))) for number in range(16)]
NO_CLOCKS = Clocks.of(turn_seconds=0, match_minutes=0)


class Table:
    """A game set up by hand, with seat 0 on turn, and all that has happened in it since."""

    def __init__(self, *hands, top="red-5", draw="", now=0, deck=CLASSIC, **rules):
        *held, pile, [top] = [list(map(read_card, cards.split())) for cards in (*hands, draw, top)]
        if not deck.is_two_faced:
            pile += [f"{color}-{face}" for face in "987" for color in CLASSIC.suits] * 3
        rules = Rules.named(filter(rules.get, rules), deck)
        self.game = Game(rules, Clocks(), bytes(32), held, pile, [top], CLASSIC.color_of[top], 0, now=now)
        self.game.deadline = self.game.clocks.deadline(now)
        self.events = [{"kind": "dealt", "cards": [top]}]

    def do(self, do, card=None, color=None, target=None, last=None):
        command = Command(do, card, color, target, last)
        self.game, events = engine.apply(self.game, self.game.turn, command, self.game.now)
        self.events += events
        return self

    def decisions(self, level, tries=20):
        """The different decisions that the level makes here, as its luck varies."""
        return {commands_of(level, self.game, self.events, luck)[-1] for luck in range(tries)}

    def cards_played(self, level):
        return {decision.card for decision in self.decisions(level)}


def commands_of(level, game, events, luck=0, seat=None):
    view = engine.view_for(game, game.turn if seat is None else seat, game.now)
    return bots.choose(level, view, memory_of(view, events), Random(luck))


def deciders(game):
    """The seat on turn, and any that may jump in."""
    return [seat for seat in range(len(game.hands)) if seat == game.turn or may_jump_in(game, seat)]


def memory_of(view, events):
    return bots.Memory.of(view, [engine.redact(event, view.open_seats) for event in events])


def situation_of(game, events):
    view = engine.view_for(game, game.turn, game.now)
    return Situation(view, memory_of(view, events))


def some_rules(deck, seats, rng):
    """Any that can stand together."""
    names = [name for name in HOUSE_RULES if rng.random() < 0.5]
    names += ["teams"] * (seats == 4 and "play_on" not in names and rng.random() < 0.5)
    return Rules.named([name for name in names if name not in deck.never], deck)


def any_cards(count):
    return " ".join(DECK[26 : 26 + count])


def positions(steps):
    """Each unfinished game of an arena match, with the events that led to it."""
    events = []
    for step in steps:
        events = events + step.events
        if not step.game.over:
            yield step.game, events
