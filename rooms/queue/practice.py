from accounts.club import admission
from accounts.models import User
from gameplay.matches import dealing
from gameplay.models import Match
from gameplay.modes import PRACTICE
from gameplay.presets import ORDINARY, Preset
from rooms import limits


def deal(*, user: User, level: str, preset: Preset = ORDINARY) -> Match:
    """One hand, under the preset's rules and clocks."""
    if user.is_guest:
        admission.require_guests()
    limits.PRACTICE.take(user.pk)
    entrants = [dealing.Entrant(user), *[dealing.Entrant(bot_level=level)] * (PRACTICE.seats - 1)]
    return dealing.deal(mode=PRACTICE.name, entrants=entrants, rules=preset.rules, clocks=preset.clocks)
