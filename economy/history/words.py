"""A line of a gold history, for people to read."""

from economy.models import Kind, Transfer
from economy.rewards.missions import MISSIONS
from economy.shop.catalogue import LOOKS


def detail(transfer: Transfer) -> str:
    """What it was for, beyond its kind."""
    if transfer.kind == Kind.PURCHASE:
        look = LOOKS[transfer.reason]
        return f"{look.shelf.title}: {look.title}"
    if transfer.kind == Kind.MISSION and transfer.reason in MISSIONS:
        return MISSIONS[transfer.reason].sentence
    return transfer.reason
