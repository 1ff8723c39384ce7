"""Matches in which learners try moves in proportion to exp(worth), and are told how each turned out."""

from collections import defaultdict
from math import exp
from random import Random
from typing import NamedTuple

from bench.tuning.critic import Critic, Position, position_of
from bench.tuning.evidence import Evidence
from gameplay import bots
from gameplay.arena.contest import win_shares
from gameplay.arena.match import PLAYERS, play
from gameplay.bots import policy
from gameplay.bots.features import describe
from gameplay.bots.levels import with_call
from gameplay.bots.situation import Pressures, Situation
from gameplay.engine import HOUSE_RULES, Clocks, Command, Game, Rules, View
from gameplay.engine.cards import Deck
from gameplay.engine.state import TEAM_SEATS

LEARNER = "learner"
# A mix, so that the learner does not become a specialist against any one of them.
RIVALS = {LEARNER: 0.4, "normal": 0.5, "random": 0.1}
MATCH_MINUTES = (4, 8)
# How much of what follows a seat's next choice is still put down to this one.
CREDIT = 0.9
NEGLIGIBLE = 0.002


class Choice(NamedTuple):
    seat: int
    position: Position
    pressures: Pressures
    surprises: dict[str, float]  # each feature of the move that was made, less what was to be expected


class Trial:
    """One match, with a learner in seat 0 and perhaps in others."""

    def __init__(self, weights: policy.Weights, deck: Deck, seats: int, rng: Random) -> None:
        self._weights = weights
        self._styles = [LEARNER, *rng.choices(list(RIVALS), list(RIVALS.values()), k=seats - 1)]
        self._choices: list[Choice] = []
        learner = PLAYERS["hard"]._replace(choose=self._choose)
        players = [PLAYERS.get(style, learner) for style in self._styles]
        clocks = Clocks.of(turn_seconds=10, match_minutes=rng.choice(MATCH_MINUTES))
        self._game: Game
        for step in play(players, _some_rules(deck, seats, rng), rng, clocks):
            self._game = step.game
        self.wins = win_shares(self._game)

    def _choose(self, view: View, memory: bots.Memory, rng: Random) -> list[Command]:
        moves = policy.options(view)
        if len(moves) == 1:
            return with_call(moves[0], view)
        situation = Situation(view, memory)
        if situation.in_a_duel and len(view.counts) > 2:
            return PLAYERS["hard"].choose(view, memory, rng)  # what is left of a crowd has other weights
        described = [list(describe(move, situation)) for move in moves]
        worths = policy.worths(described, situation.pressures, self._weights)
        odds = [exp(worth - max(worths)) for worth in worths]
        [chosen] = rng.choices(moves, odds)
        surprises = defaultdict[str, float](float)
        for move, features, own_odds in zip(moves, described, odds, strict=True):
            if abs(surprise := (move == chosen) - own_odds / sum(odds)) > NEGLIGIBLE:
                for name, value in features:
                    surprises[name] += surprise * value
        position = position_of(self._game, self._styles)
        self._choices.append(Choice(situation.seat, position, situation.pressures, surprises))
        return with_call(chosen, view)

    def report(self, critic: Critic, evidence: Evidence) -> None:
        """From the end backwards, a choice gains what its seat's chances came to, less what they were."""
        came_to = self.wins[:]
        for seat, position, pressures, surprises in reversed(self._choices):
            chances = critic.chances(position)
            before = sum(chances[each] for each in self._game.rules.side_of(seat))
            evidence.add(surprises, pressures, came_to[seat] - before)
            came_to[seat] = CREDIT * came_to[seat] + (1 - CREDIT) * before
        # A match's positions are much alike, so a few of them teach as much as all.
        for choice in self._choices[::-4]:
            critic.learn(choice.position, self.wins)


def _some_rules(deck: Deck, seats: int, rng: Random) -> Rules:
    """Mostly none. Playing on changes nothing about who comes first."""
    share = 0.3 if rng.random() < 0.3 else 0
    names = [name for name in HOUSE_RULES if rng.random() < share and name != "play_on"]
    names += ["teams"] * (seats == TEAM_SEATS and rng.random() < 0.2)
    return Rules.named([name for name in names if name not in deck.never], deck)
