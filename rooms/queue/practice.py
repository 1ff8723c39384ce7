from collections.abc import Sequence

from accounts.club import admission
from accounts.models import User
from gameplay.matches import dealing
from gameplay.models import Match
from gameplay.modes import PRACTICE
from gameplay.presets import ORDINARY, Preset
from rooms import limits
from rooms.queue import bots


def deal(*, user: User, level: str, preset: Preset = ORDINARY, bot_names: Sequence[str] = ()) -> Match:
    """One hand, under the preset's rules and clocks."""
    if user.is_guest:
        admission.require_guests()
    limits.PRACTICE.take(user.pk)
    entrants = [dealing.Entrant(user), *bots.entrants(PRACTICE.seats - 1, level=level, names=bot_names)]
    return dealing.deal(mode=PRACTICE.name, entrants=entrants, rules=preset.rules, clocks=preset.clocks)
