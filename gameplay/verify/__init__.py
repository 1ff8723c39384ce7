"""Checks a match file against its own seed and the rules, with no server or database."""

from gameplay.verify.checking import Differs, check
from gameplay.verify.reading import MAX_BYTES, Unreadable, read

__all__ = ["MAX_BYTES", "Differs", "Unreadable", "check", "read"]
