"""What a new socket needs to know of its match, read for many sockets at once."""

from typing import NamedTuple
from weakref import WeakValueDictionary

from django.utils import translation

from accounts.models import User
from core import memory
from core.batches import Batches, one_by_one
from core.refusals import Refusal
from gameplay.matches import access, store
from gameplay.matches.snapshot import Revision, Snapshot
from gameplay.matches.table_view import Lineup
from gameplay.models import Match

# Those at a live table share one, for as long as any of them holds it.
_lineups: WeakValueDictionary[tuple[int, str], Lineup] = memory.hold(WeakValueDictionary())


class Arrival(NamedTuple):
    match_id: int
    user: User
    language: str


class Admitted(NamedTuple):
    lineup: Lineup
    seat: int | None
    snapshot: Snapshot


def _admit_all(arrivals: list[Arrival]) -> list[Admitted | Refusal]:
    known = {each.match_id for each in arrivals if (each.match_id, each.language) in _lineups}
    revisions = store.revisions(known) if known else {}
    return one_by_one(
        lambda each: _from_memory(each, revisions) or _from_the_database(each, revisions), arrivals
    )


def _from_memory(arrival: Arrival, revisions: dict[int, Revision]) -> Admitted | None:
    lineup, kept = _lineups.get((arrival.match_id, arrival.language)), store.kept(arrival.match_id)
    if not (lineup and kept and kept.revision == revisions.get(arrival.match_id)):
        return None
    seat = lineup.seat_of(arrival.user.pk)
    return None if seat is None or kept.seat_states[seat].gone else Admitted(lineup, seat, kept)


def _from_the_database(arrival: Arrival, revisions: dict[int, Revision]) -> Admitted:
    match = access.existing_match(arrival.match_id)
    shared = _lineups.get((match.pk, arrival.language)) if match.is_live else None
    lineup = shared or _read_lineup(match, arrival.language)
    seat = lineup.seat_of(arrival.user.pk)
    if seat is None:
        access.require_may_see(match, arrival.user)
    snapshot = store.snapshot_of(match)
    if seat is not None and snapshot.seat_states[seat].gone:
        access.require_may_see(match, arrival.user)
    store.keep(snapshot)
    revisions[match.pk] = snapshot.revision
    return Admitted(lineup, seat, snapshot)


def lineup_afresh(match_id: int, language: str) -> Lineup:
    return _read_lineup(access.existing_match(match_id), language)


def _read_lineup(match: Match, language: str) -> Lineup:
    with translation.override(language):
        lineup = _lineups[match.pk, language] = Lineup.of(match)
    return lineup


admit = Batches(_admit_all).ask
