"""Learns the weights of `hard` for one deck and size of table, and rewrites their file in gameplay/bots/.

    python -m bench.tune_bots duel --deck flip

After each round of matches, the weights move towards the moves that turned out well. The classic deck's go on
from those that are shipped. Another deck's start afresh, so the same options give the same weights.
"""

import argparse
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.tuning.critic import Critic
from bench.tuning.evidence import Evidence
from bench.tuning.guesses import GUESSES, first_weights
from bench.tuning.trials import Trial
from core.arguments import whole_number
from gameplay.bots import policy, tuned, tuned_flip, tuned_no_mercy
from gameplay.engine.cards import Deck
from gameplay.engine.decks import DECKS, DEFAULT_DECK

SEATS = {"duel": 2, "crowd": 4}
MODULES = {"classic": tuned, "flip": tuned_flip, "no_mercy": tuned_no_mercy}
# When to challenge follows from the odds, and the rivals here all bluff.
FIXED = ("challenge", "suspicion")
# The last rounds' steps are this much shorter, so that their noise settles.
SLOWING = 0.7


def learn(
    weights: policy.Weights, deck: Deck, seats: int, *, rounds: int, games: int, step: float, seed: str
) -> Iterator[tuple[policy.Weights, float]]:
    """After each round, the weights and the share of its matches that the learner won."""
    critic, rng = Critic(), Random(f"{seed}:{deck.name}:{seats}")
    for number in range(rounds):
        evidence, won = Evidence([feature for feature in weights if feature not in FIXED]), 0.0
        for _game in range(games):
            trial = Trial(weights, deck, seats, rng)
            trial.report(critic, evidence)
            won += trial.wins[0]
        length = step * (1 - SLOWING * number / rounds)
        by = {feature: tuple(length * gain for gain in row) for feature, row in evidence.gains().items()}
        weights = policy.shifted(weights, by)
        yield weights, won / games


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
    parser.add_argument("--deck", choices=MODULES, default=DEFAULT_DECK.name)
    parser.add_argument("--rounds", type=whole_number(1, 10_000), default=25)
    parser.add_argument("--games", type=whole_number(1, 1_000_000), default=1500, help="matches in a round")
    parser.add_argument("--step", type=float, default=50)
    parser.add_argument("--seed", default="tune", help="any text; the arena's own matches stay unseen")
    parser.add_argument("--out", type=Path, help="another file to write")
    options = parser.parse_args()
    deck, module, table = DECKS[options.deck], MODULES[options.deck], options.table
    tables: dict[str, policy.Weights] = {"duel": module.DUEL, "crowd": module.CROWD}
    start = first_weights(deck, table) if deck in GUESSES else tables[table]
    course = {name: getattr(options, name) for name in ("rounds", "games", "step", "seed")}
    for number, (weights, won) in enumerate(learn(start, deck, SEATS[table], **course), 1):
        (options.out or Path(inspect.getfile(module))).write_text(source(tables | {table: weights}))
        print(f"round {number}: won {won:.1%}", file=sys.stderr)


if __name__ == "__main__":
    main()
