"""Refines the weights of `hard` by policy gradient, and rewrites gameplay/bots/tuned.py.

    python -m bench.tune_bots duel --rounds 20 --games 5000

The learner tries moves in proportion to exp(worth). After each round, the weights move towards what it
did in the matches that it won. Its seeds start with "tune", so the arena's own stay unseen.
"""

import argparse
import sys
from collections import defaultdict
from math import exp, sqrt
from pathlib import Path
from random import Random
from statistics import fmean

from gameplay import bots
from gameplay.arena.contest import win_shares
from gameplay.arena.match import PLAYERS, final_game
from gameplay.bots import policy, tuned
from gameplay.bots.features import describe
from gameplay.bots.levels import with_call
from gameplay.bots.situation import Situation
from gameplay.engine import HOUSE_RULES, Command, Rules, View

# A mix, so that the learner does not become a specialist against any one of them.
RIVALS = {"random": 0.45, "normal": 0.33, "hard": 0.22}
SEATS = {"duel": 2, "crowd": 4}
# When to challenge follows from the odds, and the rivals here all bluff.
FIXED = ("challenge", "suspicion")

Gradient = dict[tuple[str, int], float]  # by feature and column


class Learner:
    """Plays one match, and notes how each weight would have made its own moves likelier."""

    def __init__(self, weights: policy.Weights) -> None:
        self.weights = weights
        self.gradient: Gradient = defaultdict(float)

    def choose(self, view: View, memory: bots.Memory, rng: Random) -> list[Command]:
        moves = policy.options(view)
        if len(moves) == 1:
            return with_call(moves[0], view)
        situation = Situation(view, memory)
        worths = policy.worths(moves, situation, self.weights)
        odds = [exp(worth - max(worths)) for worth in worths]
        [chosen] = rng.choices(moves, odds)
        for move, own_odds in zip(moves, odds, strict=True):
            surprise = (move == chosen) - own_odds / sum(odds)
            for feature, value in describe(move, situation):
                for column, strength in enumerate(situation.pressures):
                    self.gradient[feature, column] += surprise * value * strength
        return with_call(chosen, view)


def trial(weights: policy.Weights, seats: int, rng: Random) -> tuple[str, float, Gradient]:
    """One match: the kind of table, the learner's share of the win, and its gradient."""
    [rival] = rng.choices(list(RIVALS), list(RIVALS.values()))
    house_rules = [name for name in HOUSE_RULES if rng.random() < 0.3] if rng.random() < 0.3 else []
    rules = Rules.named(house_rules)._replace(teams=seats == 4 and rng.random() < 0.25)
    learner = Learner(weights)
    players = [PLAYERS["hard"]._replace(choose=learner.choose), *[PLAYERS[rival]] * (seats - 1)]
    won = win_shares(final_game(players, rules, rng))[0]
    return f"{rival} {rules.teams}", won, learner.gradient


def improved(
    weights: policy.Weights, trials: list[tuple[str, float, Gradient]], step: float
) -> policy.Weights:
    """Moves each weight by `step` for every standard error of evidence, so that noise moves it little."""
    usual = {
        table: fmean(won for other, won, _gradient in trials if other == table)
        for table in {table for table, _won, _gradient in trials}
    }

    def evidence(feature: str, column: int) -> float:
        pulls = [(won - usual[table]) * gradient.get((feature, column), 0) for table, won, gradient in trials]
        return 0 if feature in FIXED else sum(pulls) / (sqrt(sum(pull**2 for pull in pulls)) + 1e-3)

    return {
        feature: tuple(weight + step * evidence(feature, column) for column, weight in enumerate(row))
        for feature, row in weights.items()
    }


def source(tables: dict[str, policy.Weights]) -> str:
    lines = [f'"""{tuned.__doc__}"""']
    for name, weights in tables.items():
        rows = (
            f'    "{feature}": {tuple(round(each, 2) for each in row)},' for feature, row in weights.items()
        )
        lines += ["", f"{name.upper()} = {{", *rows, "}"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=SEATS)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=5000, help="matches in a round")
    parser.add_argument("--step", type=float, default=0.1)
    parser.add_argument("--out", type=Path, default=Path(tuned.__file__))
    options = parser.parse_args()
    tables: dict[str, policy.Weights] = {"duel": tuned.DUEL, "crowd": tuned.CROWD}
    for number in range(1, options.rounds + 1):
        weights, rng = tables[options.table], Random(f"tune:{number}:{tables}")
        trials = [trial(weights, SEATS[options.table], rng) for _game in range(options.games)]
        tables[options.table] = improved(weights, trials, options.step)
        options.out.write_text(source(tables))
        print(f"round {number}: won {fmean(won for _table, won, _gradient in trials):.1%}", file=sys.stderr)


if __name__ == "__main__":
    main()
