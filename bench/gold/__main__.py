import argparse
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import gold
from bench.harness import scratch_database
from gameplay.arena.match import PLAYERS

REPORTS = ("tables", "stakes", "shop")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.gold", description=gold.__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each kind of table")
    parser.add_argument("--people", choices=PLAYERS, default="normal", help="the bot that plays a person")
    parser.add_argument("--house", choices=PLAYERS, default="normal", help="the bot in the other seats")
    parser.add_argument("--careers", type=int, default=3, help="daily players of each strength")
    parser.add_argument("--only", choices=REPORTS, help="one of the three reports")
    options = parser.parse_args()
    if options.matches < 2 or options.careers < 1:
        parser.error("it takes at least two matches and one career")
    with TemporaryDirectory() as folder:
        scratch_database.set_up_django("", Path(folder))
        reports = import_module("bench.gold.reports")
        for name in [options.only] if options.only else REPORTS:
            getattr(reports, name)(options)


if __name__ == "__main__":
    main()
