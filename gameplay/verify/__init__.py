"""Checks a match file against its own seed and the rules, with no server or database."""

from gameplay.verify.reading import MAX_BYTES, Unreadable, read
from gameplay.verify.replay import Differs, check

__all__ = ["MAX_BYTES", "Differs", "Unreadable", "check", "read"]
