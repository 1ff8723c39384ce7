"""Computer players. Pure: they get one seat's view, the public events and a source of chance."""

from gameplay.bots.levels import LEVELS, choose, pause
from gameplay.bots.memory import Memory

__all__ = ["LEVELS", "Memory", "choose", "pause"]
