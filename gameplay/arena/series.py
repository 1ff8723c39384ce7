"""Many matches, and what they show."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from gameplay import bots, engine
from gameplay.arena.match import Player, final_game
from gameplay.engine import Command, Game, Rules, View

Z_95 = 1.96


@dataclass
class Entrant:
    """A player, with its results so far."""

    player: Player
    games: int = 0
    wins: float = 0
    decisions: int = 0
    cpu_seconds: float = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Split wins make it a little wider than it need be."""
        rate, pull = self.win_rate, Z_95**2 / self.games
        reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4)
        return max(0, (rate + pull / 2 - reach) / (1 + pull)), min(1, (rate + pull / 2 + reach) / (1 + pull))

    @property
    def ms_per_decision(self) -> float:
        return 1000 * self.cpu_seconds / max(self.decisions, 1)

    def timed_choice(self, view: View, memory: bots.Memory, rng: Random) -> list[Command]:
        started = time.thread_time()
        commands = self.player.choose(view, memory, rng)
        self.cpu_seconds += time.thread_time() - started
        self.decisions += 1
        return commands


def play_round(entrants: Sequence[Entrant], rules: Rules, *, seed: str, number: int) -> None:
    """Match `number` of a series. Everyone moves a seat on for each, so partners stay partners."""
    shift = number % len(entrants)
    seated = [*entrants[shift:], *entrants[:shift]]
    players = [entrant.player._replace(choose=entrant.timed_choice) for entrant in seated]
    game = final_game(players, rules, Random(f"{seed}:{number}"))
    for entrant, share in zip(seated, win_shares(game), strict=True):
        entrant.games += 1
        entrant.wins += share


def win_shares(game: Game) -> list[float]:
    """By seat. Sides that share first place split the win, and partners each get their side's share."""
    firsts = [standing.rank == 1 for standing in engine.standings(game.hands, game.rules)]
    sides = sum(firsts) / (2 if game.rules.teams else 1)
    return [first / sides for first in firsts]
