"""Types for commands' arguments."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return parse
