"""The invitations that wait for someone: to a room, and to be a partner in 2v2."""

from typing import Any

from accounts.models import User
from economy import tariffs
from gameplay import removal
from rooms.lobby import invitations
from rooms.queue import tickets


def received(user: User) -> dict[str, Any]:
    pairings = tickets.pairings(user)
    return {
        "to_rooms": invitations.waiting_for(user),
        "to_pair": pairings.asking,
        "own_pair": pairings.own,
        "accepted": pairings.accepted,
        "playing": bool(pairings.asking and removal.is_needed(user)),
        "entry": tariffs.current().entry,
    }
