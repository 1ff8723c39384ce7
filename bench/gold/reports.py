"""Each plays its matches and prints one table."""

import argparse
import statistics
from collections.abc import Iterable
from datetime import date, timedelta
from random import Random

from bench.gold.daily_player import until_the_shop_is_empty
from bench.gold.matches import BotMatch
from economy import tariffs

# The mode, and how many people sit in it.
TABLES = {
    "classic, four people": ("classic", 4),
    "2v2, four people": ("teams", 4),
    "duel, two people": ("duel", 2),
    "wild, four people": ("wild", 4),
    "classic, one person": ("classic", 1),
    "2v2, one person": ("teams", 1),
    "duel, one person": ("duel", 1),
    "wild, one person": ("wild", 1),
}
FIRST_DAY = date(2027, 1, 1)


def tables(options: argparse.Namespace) -> None:

    _row("Gold added a match, ± 95%", ["no boosts", "all boosted"])
    for table, (mode, people) in TABLES.items():
        rng, price = Random(table), tariffs.current_price()
        matches = (
            BotMatch(mode, people=people, person=options.people, house=options.house, rng=rng)
            for _match in range(options.matches)
        )
        _row(table, _means((match.gain(price), match.gain(price, boosted=True)) for match in matches))


def stakes(options: argparse.Namespace) -> None:

    prices = [tariffs.current_price(stake) for stake in tariffs.current().higher_stakes]
    _row("Gain against hard bots, ± 95%", [f"stake {price.entry}" for price in prices])
    for person in ("normal", "hard"):
        for mode in ("classic", "duel"):
            rng = Random(f"{person} {mode}")
            matches = (
                BotMatch(mode, people=1, person=person, house="hard", rng=rng)
                for _match in range(options.matches)
            )
            _row(
                f"{mode}, as strong as {person}",
                _means([match.gain(each) for each in prices] for match in matches),
            )


def shop(options: argparse.Namespace) -> None:

    _row("Five matches a day", ["first buy, day", "last buy, day", "gold a day", "missions a day"])
    for person in ("easy", "normal", "hard"):
        careers = [
            until_the_shop_is_empty(
                person=person, first_day=FIRST_DAY + timedelta(days=number), rng=Random(f"{person} {number}")
            )
            for number in range(options.careers)
        ]
        figures = (
            (
                each.purchases[0],
                days := each.purchases[-1],
                each.earned // days,
                round(each.missions / days, 1),
            )
            for each in careers
        )
        _row(f"as strong as {person}", [f"{min(each)} to {max(each)}" for each in zip(*figures, strict=True)])


def _means(samples: Iterable[Iterable[int]]) -> list[str]:
    return [
        f"{statistics.mean(each):.1f} ± {1.96 * statistics.stdev(each) / len(each) ** 0.5:.1f}"
        for each in zip(*samples, strict=True)
    ]


def _row(title: str, cells: list[str]) -> None:
    print(f"{title:32}" + "".join(f"{cell:>16}" for cell in cells), flush=True)
