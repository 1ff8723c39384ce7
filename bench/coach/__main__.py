"""Whether the coach's move wins more often than the one played, over redeals of the cards not seen."""

import argparse
from collections.abc import Callable, Sequence
from math import sqrt

from bench.coach import trials
from bench.coach.trials import Trial, Tried
from gameplay.arena.contest import Z_95
from gameplay.coach.judging import REAL_MISTAKE
from gameplay.engine.decks import DECKS

MARGINS = (2, 6, 9, 12, 16, 22)
GROUPS: dict[str, Callable[[Trial, Tried], str]] = {
    "player": lambda trial, _moment: trial.strength,
    "table": lambda trial, _moment: trial.table,
    "fact": lambda _trial, moment: moment.fact,
    "margin": lambda _trial, moment: (
        f"{max((each for each in MARGINS if each <= moment.margin), default=0):2}+"
    ),
}


def gain(by_match: Sequence[Sequence[Tried]]) -> tuple[float, float]:
    """The mean, and its 95% interval's reach. A match's moments are alike, so matches are the sample."""
    count = sum(map(len, by_match))
    sums = [sum(each.advised - each.played for each in moments) for moments in by_match]
    mean = sum(sums) / count
    spread = sum((total - mean * len(moments)) ** 2 for total, moments in zip(sums, by_match, strict=True))
    return mean, Z_95 * sqrt(spread) / count


def row(name: str, by_match: Sequence[Sequence[Tried]]) -> str:
    if not (moments := [each for some in by_match for each in some]):
        return f"{name:20}no moments"
    played, (mean, reach) = sum(each.played for each in moments) / len(moments), gain(by_match)
    wins = f"played {played:5.1%}  advised {played + mean:5.1%}"
    return f"{name:20}{len(moments):6} moments  {wins}  gain {100 * mean:+5.1f} ± {100 * reach:.1f}"


def report(deck: str, done: Sequence[Trial], groups: Sequence[str]) -> None:
    print(row(deck, [trial.moments for trial in done]))
    for group in map(GROUPS.__getitem__, groups):
        for name in sorted({group(trial, each) for trial in done for each in trial.moments}):
            print(
                row(f"  {name}", [[each for each in one.moments if group(one, each) == name] for one in done])
            )
    for strength in sorted({trial.strength for trial in done}):
        clear = [not trial.moments for trial in done if trial.strength == strength]
        print(f"  no real mistake: {sum(clear) / len(clear):.0%} of {len(clear)} by {strength}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run coach", description=__doc__)
    parser.add_argument("--decks", nargs="+", choices=DECKS, default=list(DECKS))
    parser.add_argument("--matches", type=int, default=2100, help="for each deck")
    parser.add_argument("--deals", type=int, default=4, help="for each moment")
    parser.add_argument("--seed", default="proof", help="use another for any tuning")
    parser.add_argument(
        "--least", type=float, default=REAL_MISTAKE, help="the margin that counts as a mistake"
    )
    parser.add_argument("--keep-hands", action="store_true", help="shuffle only the draw pile")
    parser.add_argument("--by", nargs="+", choices=GROUPS, default=["player", "table"])
    options = parser.parse_args()
    settings = {"deals": options.deals, "least": options.least, "keep_hands": options.keep_hands}
    for deck in options.decks:
        done = [
            trials.run(DECKS[deck], options.seed, number, **settings) for number in range(options.matches)
        ]
        report(deck, done, options.by)


if __name__ == "__main__":
    main()
