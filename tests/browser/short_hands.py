"""Stands in for manage.py. While the file `short-hands` exists, a match takes three rounds."""

from dataclasses import replace
from pathlib import Path

from config import cli
from gameplay import engine


def deal(real=engine.deal, **options):
    """Everyone gets three plain cards of the colour to play."""
    game, events = real(**options)
    if not Path("short-hands").exists():
        return game, events
    hands = [[f"{game.color}-{number}" for number in (1, 2, 3)] for _hand in game.hands]
    events = [each | {"hands": hands} if each["kind"] == "dealt" else each for each in events]
    return replace(game, hands=hands), events


if __name__ == "__main__":
    engine.deal = deal
    cli.main()
