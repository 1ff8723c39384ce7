"""Takes someone out of live matches without their asking.

It is done in the caller's transaction, as voiding is. So there is no moment, and no crash, after which they
are out of the room but still at its table.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from django.db import transaction

from accounts.models import User
from core import bus, clock
from gameplay import steering
from gameplay.matches import store
from gameplay.matches.dealing import live_match_id
from gameplay.matches.draft import Draft
from gameplay.matches.orders import GIVE_UP
from gameplay.matches.snapshot import Snapshot
from gameplay.models import Match, Seat
from gameplay.modes import MODES


@transaction.atomic
def shut_out(*, match_ids: Collection[int], user: User) -> None:
    """They lose their seat, and see these matches no more. One for gold they play out."""
    live = Match.objects.filter(pk__in=match_ids, status=Match.Status.LIVE)
    paid_for = Seat.objects.filter(user=user, live=True, match__for_gold=True).values("match")
    closed = list(live.exclude(pk__in=paid_for).values_list("pk", flat=True))
    user.watched_matches.remove(*closed)
    Seat.objects.filter(match__in=closed, user=user).update(removed_at=clock.now())
    for match_id in closed:
        bus.publish_on_commit(store.topic(match_id), {"shut_out": user.pk})
    take_seat(match_ids=closed, user=user)


@transaction.atomic
def take_seat(*, match_ids: Collection[int], user: User) -> None:
    """As if they had given it up. They may still watch."""
    for seat in Seat.objects.filter(match__in=match_ids, user=user, live=True):
        # A broken match is about to be voided, which frees the seat too.
        with suppress(store.BrokenSnapshot):
            _hand_over(seat)
        steering.set_free(seat=seat, user=user)


def release_if_done(*, user: User) -> None:
    """They are about to play elsewhere. A free match in which they have their place, or one that counts for
    nothing, does not hold them."""
    if match_id := _free_match(user, _is_done):
        take_seat(match_ids=[match_id], user=user)


def release_if_unneeded(*, user: User) -> None:
    """Nor does practice that no clock would end keep them from other people, or from leaving the site."""
    if match_id := _free_match(user, _is_unneeded):
        take_seat(match_ids=[match_id], user=user)


def is_needed(user: User) -> bool:
    """Whether a match would still hold them after `release_if_unneeded`."""
    return bool(live_match_id(user)) and not _free_match(user, _is_unneeded)


def _is_done(match: Snapshot, seat: int) -> bool:
    return match.seat_states[seat].out or MODES[match.mode].arranged


def _is_unneeded(match: Snapshot, seat: int) -> bool:
    return _is_done(match, seat) or (MODES[match.mode].ends_when_left and match.game.clocks.endless)


def _free_match(user: User, may_go: Callable[[Snapshot, int], bool]) -> int | None:
    for seat in Seat.objects.filter(user=user, live=True, match__for_gold=False):
        with suppress(store.BrokenSnapshot):
            if may_go(store.load(seat.match_id), seat.number):
                return seat.match_id
    return None


def _hand_over(seat: Seat) -> None:
    before = store.snapshot_of(Match.objects.select_for_update(no_key=True).get(pk=seat.match_id))
    if before.over or before.seat_states[seat.number].gone:
        return
    draft = Draft(before, clock.now_ms())
    # `stepped_at` stays, so that the next order still notices an outage since the last step.
    draft.note({"kind": "gave_up", "seat": seat.number}, seat.number, GIVE_UP, stepped_at=before.stepped_at)
    store.write([draft.snapshots])
    transaction.on_commit(partial(store.announce, draft.snapshots))
