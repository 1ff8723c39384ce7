"""How much gold the house adds to a quick match. Bots play every seat, and stand in for the people."""

import argparse
import statistics
from collections import Counter
from random import Random

from economy import tariffs
from economy.settlement import payouts
from gameplay import engine
from gameplay.arena.match import PLAYERS, play

# Seats, people among them, and whether they play as teams.
TABLES = {
    "classic, four people": (4, 4, False),
    "2v2, four people": (4, 4, True),
    "duel, two people": (2, 2, False),
    "classic, one person": (4, 1, False),
    "2v2, one person": (4, 1, True),
    "duel, one person": (2, 1, False),
}


def gold_added(levels: list[str], *, people: int, teams: bool, rng: Random) -> tuple[int, int]:
    """What the first `people` seats gain together, without boosts and with a boost each."""
    rules = engine.Rules(teams=teams)
    good_calls = Counter[int]()
    for step in play([PLAYERS[level] for level in levels], rules, rng):
        for event in step.events:
            if event["kind"] in ("caught", "challenged"):
                good_calls[event["seat"] if event.get("bluff", True) else event["target"]] += 1
    ranks, points, went_out = zip(*engine.placings(step.game.hands, rules), strict=True)
    price = tariffs.current_price()
    scores = payouts.scores(points=points, ranks=ranks, teams=teams, price=price)
    bonuses = [
        payouts.bonus(
            score=scores[seat],
            went_out=went_out[seat],
            good_calls=good_calls[seat],
            boosted=True,
            tariff=price.tariff,
        )
        for seat in range(people)
    ]
    boosted = sum(scores[:people]) - people * price.entry + sum(bonus.total for bonus in bonuses)
    return boosted - sum(bonus.boost for bonus in bonuses), boosted


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.gold", description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each kind of table")
    parser.add_argument("--people", choices=PLAYERS, default="normal", help="the bot that plays a person")
    parser.add_argument("--house", choices=PLAYERS, default="normal", help="the bot in the other seats")
    options = parser.parse_args()
    if options.matches < 2:
        parser.error("it takes at least two matches")
    print(f"{'Gold added a match, ± 95%':26}{'no boosts':>14}{'all boosted':>14}")
    for table, (seats, people, teams) in TABLES.items():
        rng = Random(table)
        levels = [options.people] * people + [options.house] * (seats - people)
        matches = [gold_added(levels, people=people, teams=teams, rng=rng) for _ in range(options.matches)]
        cells = (
            f"{statistics.mean(gold):.1f} ± {1.96 * statistics.stdev(gold) / len(gold) ** 0.5:.1f}"
            for gold in zip(*matches, strict=True)
        )
        print(f"{table:26}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
