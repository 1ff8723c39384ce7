from accounts.models import User
from gameplay.matches import dealing
from gameplay.models import Match, Mode
from rooms import limits

BOTS = 3


def deal(*, user: User, level: str) -> Match:
    limits.PRACTICE.take(user.pk)
    entrants = [dealing.Entrant(user), *[dealing.Entrant(bot_level=level)] * BOTS]
    return dealing.deal(mode=Mode.PRACTICE, entrants=entrants)
