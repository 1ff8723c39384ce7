"""Runs inside the site: calls a match off, as an operator does in the admin."""

from gameplay.matches import ending


def void(match_id: int) -> bool:
    """False if it had already ended."""
    return ending.void(match_id=match_id, reason="The drill called it off.")
