"""Reads and writes snapshots, and keeps the live ones in memory.

A kept snapshot may be behind another process's work. The write is conditional on the row's revision, so it is
never trusted for more than a first try.
"""

import json
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence

from django.db import connection
from django.utils.translation import gettext_lazy as _

from core import bus, memory
from core.refusals import Refusal
from gameplay import upgrades
from gameplay.engine import Event
from gameplay.matches.snapshot import Revision, Snapshot, compact_json
from gameplay.models import Match, Step

KEPT_AT_MOST = 4096

# Every move runs these two. Through the ORM, a move takes about a quarter more CPU in `bench/run moves`.
_ADVANCE = (
    f"UPDATE {Match._meta.db_table} SET snapshot = %s, version = %s, stepped_at = %s, due_at = %s, "
    "failures = 0 WHERE id = %s AND version = %s AND stepped_at = %s"
)
_APPEND = (
    f"INSERT INTO {Step._meta.db_table} (match_id, version, format, at, seat, command, events) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s)"
)

_kept: dict[int, Snapshot] = memory.hold({})
_keeping = threading.Lock()


class BrokenSnapshot(Refusal):
    """The sweep meets it too, logs it and voids the match."""

    def __init__(self) -> None:
        super().__init__("void", _("This match cannot go on. Any entry is returned."), status=410)


def kept(match_id: int) -> Snapshot | None:
    return _kept.get(match_id)


def keep(snapshot: Snapshot) -> None:
    with _keeping:
        old = _kept.pop(snapshot.match_id, snapshot)
        if not snapshot.over:
            _kept[snapshot.match_id] = old if old.revision > snapshot.revision else snapshot
        if len(_kept) > KEPT_AT_MOST:
            del _kept[next(iter(_kept))]


def forget(match_id: int) -> None:
    with _keeping:
        _kept.pop(match_id, None)


def load(match_id: int) -> Snapshot:
    return snapshot_of(Match.objects.only("snapshot", "version", "status").get(pk=match_id))


def snapshot_of(match: Match) -> Snapshot:
    void = match.status == Match.Status.VOID
    try:
        stored = json.loads(match.snapshot)
        if stored["format"] == 1:
            stored = upgrades.snapshot_from_format_1(stored, history(match.pk, match.version))
        return Snapshot.load(stored, match_id=match.pk, version=match.version, void=void)
    except (ValueError, LookupError, TypeError) as error:
        raise BrokenSnapshot from error


def revisions(match_ids: Collection[int]) -> dict[int, Revision]:
    rows = Match.objects.filter(pk__in=match_ids).values_list("pk", "version", "stepped_at")
    return {match_id: Revision(*revision) for match_id, *revision in rows}


def history(match_id: int, version: int) -> Iterator[Event]:
    steps = Step.objects.filter(match_id=match_id, version__lte=version)
    for events in steps.values_list("events", flat=True):
        yield from events


def write(runs: Iterable[Sequence[Snapshot]]) -> set[int]:
    """Stores each run of steps unless its match has moved on. Returns the matches written."""
    written: list[Snapshot] = []
    with connection.cursor() as cursor:
        # In id order, so that two batches cannot deadlock.
        for run in sorted(runs, key=lambda each: each[0].match_id):
            last, expected = run[-1], run[0].follows
            assert expected
            cursor.execute(_ADVANCE, (last.text, *last.revision, last.due_at, last.match_id, *expected))
            if cursor.rowcount:
                written += run
        cursor.executemany(_APPEND, [_step_row(each) for each in written if each.is_a_step])
    return {each.match_id for each in written}


def topic(match_id: int) -> str:
    return f"match.{match_id}"


def announce(snapshots: Sequence[Snapshot]) -> None:
    """Only for what is committed."""
    for snapshot in snapshots:
        keep(snapshot)
    bus.publish_many(
        [(topic(each.match_id), {"revision": list(each.revision), "text": each.text}) for each in snapshots]
    )


def announced(match_id: int, message: bus.Message) -> Snapshot:
    snapshot, revision = kept(match_id), Revision(*message["revision"])
    if snapshot is None or snapshot.revision != revision:
        snapshot = Snapshot.load(json.loads(message["text"]), match_id=match_id, version=revision.version)
        keep(snapshot)
    return snapshot


def _step_row(snapshot: Snapshot) -> tuple[int | str | None, ...]:
    at, seat, command, events = snapshot.step
    stored_command = compact_json(command) if command else None
    return snapshot.match_id, snapshot.version, Step.FORMAT, at, seat, stored_command, compact_json(events)
