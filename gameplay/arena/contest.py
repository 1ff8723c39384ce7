"""Many matches, and what they show."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from gameplay import bots, engine
from gameplay.arena.match import Strategy, final_game
from gameplay.engine import Clocks, Command, Game, Rules, View

Z_95 = 1.96


@dataclass
class Competitor:
    """A player, with its results so far."""

    player: Strategy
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


def play_round(
    competitors: Sequence[Competitor], rules: Rules, clocks: Clocks, *, seed: str, number: int
) -> None:
    """Match `number` of a contest. Everyone moves a seat on for each, so partners stay partners."""
    shift = number % len(competitors)
    seated = [*competitors[shift:], *competitors[:shift]]
    players = [competitor.player._replace(choose=competitor.timed_choice) for competitor in seated]
    game = final_game(players, rules, Random(f"{seed}:{number}"), clocks)
    for competitor, share in zip(seated, win_shares(game), strict=True):
        competitor.games += 1
        competitor.wins += share


def win_shares(game: Game) -> list[float]:
    """By seat. Sides that share first place split the win, and partners each get their side's share."""
    firsts = [placing.rank == 1 for placing in engine.placings(game)]
    sides = sum(firsts) / (2 if game.rules.teams else 1)
    return [first / sides for first in firsts]
