"""How far someone has climbed. It is the highest of their attempts that counted, so it never falls."""

from django.db.models import Max

from accounts.models import User
from gameplay.ladder.rungs import TOP
from gameplay.matches import store
from gameplay.models import Attempt, Match
from gameplay.modes import LADDER


def height_of(user: User | None) -> int:
    """The highest rung climbed, or 0."""
    if user is None:
        return 0
    return int(Attempt.objects.filter(user=user, climbed=True).aggregate(rung=Max("rung", default=0))["rung"])


def settle(match: Match) -> Attempt | None:
    """The attempt that a match was, marked if it counts. Whoever first asks after the end marks it."""
    if match.mode != LADDER.name or (attempt := Attempt.objects.filter(match=match).first()) is None:
        return None
    if not attempt.climbed and _counts(match, attempt.user_id):
        attempt.climbed = True
        Attempt.objects.filter(match=match).update(climbed=True)
    return attempt


def who_reached_the_top(match: Match) -> int | None:
    attempt = settle(match)
    return attempt.user_id if attempt and attempt.climbed and attempt.rung == TOP else None


def _counts(match: Match, user_id: int) -> bool:
    if (seat := match.seats.filter(user=user_id, won=True).first()) is None:
        return False
    state = store.snapshot_of(match).seat_states[seat.number]
    return not (state.gone or state.mostly_autopilot)
