"""Reviews of stored matches. None is kept: each is made when it is asked for."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from gameplay import limits
from gameplay.coach import judging
from gameplay.matches import store
from gameplay.matches.snapshot import StepRecord
from gameplay.matches.table_view import Lineup
from gameplay.models import Match
from gameplay.replay.moments import finished_match, steps_of

PATIENCE_SECONDS = 2
# Moves share the interpreter with a review, so it works in short spells and rests between them.
SPELL_SECONDS, REST_TO_WORK = 0.001, 3

# For each process, since it is that process's tables which a review competes with.
_at_work = threading.Lock()


def own_match(match_id: int, user: User) -> tuple[Match, Lineup, int]:
    """With their seat. Raises Refusal."""
    match = finished_match(match_id, user)
    lineup = Lineup.of(match)
    if (seat := lineup.seat_of(user.pk)) is None:
        raise Refusal("not_seated", _("The coach is for those who played this match."), status=403)
    return match, lineup, seat


def make(match: Match, user: User, seat: int) -> judging.Review:
    """Raises Refusal."""
    limits.REVIEWS.take(user.pk)
    with one_at_a_time():
        return judging.review(store.snapshot_of(match).game, steps(match, judging.MOST_STEPS), seat)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if not _at_work.acquire(timeout=PATIENCE_SECONDS):
        raise Refusal("coach_busy", _("The coach is busy. Please try again in a moment."), status=503)
    try:
        yield
    finally:
        _at_work.release()


def steps(match: Match, most: int) -> Iterator[StepRecord]:
    rested_at = time.thread_time()
    for step in steps_of(match, most):
        if (worked := time.thread_time() - rested_at) >= SPELL_SECONDS:
            time.sleep(REST_TO_WORK * worked)
            rested_at = time.thread_time()
        yield StepRecord(step.at, step.seat, step.command, step.events)
