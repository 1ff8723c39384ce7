"""What a host does to a series or a tournament in particular.

A step of a match is a transaction of its own. An order that is cut short is completed by asking again.
"""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay import removal, steering
from gameplay.matches.orders import CALL_TIME
from gameplay.table.refusals import refusal
from rooms import limits, programmes
from rooms.lobby import changes, require, results
from rooms.models import Room
from rooms.models.programmes import Contestant, Tournament
from rooms.seating import entrants, line


def schedule(*, room: Room, host: User, at: datetime | None) -> None:
    with changes.by_host(room, host) as room:
        require.nothing_under_way(room)
        if at and not room.for_a_tournament:
            raise Refusal("no_tournament", _("Only a tournament can be set for a time."), status=409)
        if at and not clock.now() < at <= clock.now() + timedelta(days=limits.FARTHEST_START_DAYS):
            message = _("Choose a time in the next %(days)d days.") % {"days": limits.FARTHEST_START_DAYS}
            raise Refusal("bad_time", message)
        room.starts_at, room.missed_start = at, None
        room.members.update(ready=False)


def call_time(*, room: Room, host: User, match_id: int) -> None:
    require.host(room, host)
    _require_a_tournament(room)
    if match_id not in programmes.of(room).live_match_ids():
        raise refusal("match_over")
    steering.order_all(match_ids=[match_id], command=CALL_TIME)
    results.catch_up(room)


def end_series(*, room: Room, host: User) -> None:
    """A hand that is being played is finished first, and counts."""
    with changes.by_host(room, host) as room:
        if room.series:
            programmes.of(room).stop()


def end_tournament(*, room: Room, host: User) -> None:
    """Its live tables end by the points in hand, and count."""
    with changes.by_host(room, host) as room:
        _require_a_tournament(room)
        programmes.of(room).stop()
    steering.order_all(match_ids=programmes.of(room).live_match_ids(), command=CALL_TIME)
    results.catch_up(room)


def drop(*, room: Room, host: User, entrant_id: int) -> None:
    """They may stay in the room. The autopilot finishes a hand that they are playing."""
    with changes.by_host(room, host) as room:
        entrant = _require_a_tournament(room).entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise Refusal("no_such_member", _("That player is not in this tournament."), status=404)
        entrants.drop(room, Contestant.Why.HOST, pk=entrant_id)
        if entrant.user:
            removal.take_seat(match_ids=programmes.of(room).live_match_ids(), user=entrant.user)
        line.move_up(room)


def _require_a_tournament(room: Room) -> Tournament:
    if room.running_tournament is None:
        raise Refusal("no_tournament", _("No tournament is under way."), status=409)
    return room.running_tournament
