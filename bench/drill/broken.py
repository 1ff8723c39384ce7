"""Stands in for manage.py, and breaks the site first: the drill must notice. Usage: BREAK,BREAK COMMAND…"""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from unittest.mock import patch

import django
from django.conf import settings

from config import cli

UNSAVED_STEPS = 4


def save_late() -> None:
    """Shows moves at once and saves them a few at a time, as a server that lives in memory would."""
    from gameplay.matches import store

    unsaved: dict[int, list[Any]] = {}
    write, load = store.write, store.load

    def write_later(runs: Iterable[Sequence[Any]]) -> set[int]:
        taken = set()
        for run in runs:
            match_id = run[0].match_id
            if run[0].follows == load_latest(match_id).revision:
                taken.add(match_id)
                unsaved.setdefault(match_id, []).extend(run)
                # A clock's start is saved, or the match would wait and then replay the same moves unnoticed.
                at_once = (
                    run[-1].over or run[-1].mode == "practice" or not all(each.is_a_step for each in run)
                )
                if at_once or len(unsaved[match_id]) > UNSAVED_STEPS:
                    write([unsaved.pop(match_id)])
        return taken

    def load_latest(match_id: int) -> Any:
        return unsaved[match_id][-1] if match_id in unsaved else load(match_id)

    patch.multiple(store, write=write_later, load=load_latest).start()


def ignore_outages() -> None:
    patch("gameplay.matches.progress.Progress._was_interrupted", lambda *_: False).start()


def mint_gold() -> None:
    """Slips every seat a coin that the ledger knows nothing of."""
    from django.db.models import F

    from economy.models import Wallet
    from gameplay.signals import match_ended

    def tip(seats: Sequence[Any], **_: Any) -> None:
        Wallet.objects.filter(pk__in=[seat.user_id for seat in seats]).update(balance=F("balance") + 1)

    match_ended.connect(tip, weak=False)


def wake_slowly() -> None:
    """After a restart, the clock task does nothing for a while."""
    from gameplay.matches import sweep

    real, awake_at = sweep.sweep, time.monotonic() + 15
    if settings.STATIC_ROOT.exists():
        patch.object(sweep, "sweep", lambda: real() if time.monotonic() > awake_at else None).start()


def forget_pauses() -> None:
    """Starts with no pause in force, as a server that kept them in memory would."""
    from dataclasses import replace

    from django.db import connection

    from gameplay.matches import store
    from gameplay.models import Match
    from rooms.models.programmes import Series

    if Series._meta.db_table in connection.introspection.table_names():
        Series.objects.update(held=False)
        for match in Match.objects.filter(status=Match.Status.LIVE):
            if (snapshot := store.snapshot_of(match)).pause:
                running = replace(snapshot, pause=None)
                Match.objects.filter(pk=match.pk).update(snapshot=running.text, due_at=running.due_at)
    connection.close()


def skip_rounds() -> None:
    """Counts each later round twice, as a deal that was cut short and begun again might."""
    from rooms.programmes.tournaments import rounds

    real = rounds.deal_round

    def deal_round(room: Any, standings: Any) -> None:
        standings.tournament.round += bool(standings.tournament.round)
        real(room, standings)

    patch.object(rounds, "deal_round", deal_round).start()


def count_twice() -> None:
    """Adds each result to a group's table twice, as a second try that knew nothing of the first would."""
    from rooms.league import counting

    real = counting.add
    patch.object(counting, "add", lambda *result: [real(*result) for _try in range(2)]).start()


BREAKS: dict[str, Callable[[], None]] = {
    each.__name__.replace("_", "-"): each
    for each in (save_late, ignore_outages, mint_gold, wake_slowly, forget_pauses, skip_rounds, count_twice)
}

if __name__ == "__main__":
    names = sys.argv.pop(1).split(",")
    if sys.argv[1] == "serve":
        django.setup()
        for name in names:
            BREAKS[name]()
    cli.main()
