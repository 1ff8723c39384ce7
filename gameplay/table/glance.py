"""A table as a shared screen sees it: counts and the pile, and no card of any hand, even at the end."""

from typing import Any

from gameplay import engine
from gameplay.engine.clocks import or_none
from gameplay.matches.snapshot import Snapshot
from gameplay.matches.table_view import Lineup, table_view
from gameplay.table import fragments, news


def glance(language: str, lineup: Lineup, snapshot: Snapshot, now: int) -> dict[str, Any]:
    table = table_view(lineup, snapshot, None, now)
    view, events = table.view, [engine.redact(event) for event in table.events]
    color = table.shown_color
    return {
        "match": lineup.match_id,
        "version": table.version,
        "counts": view.counts,
        "turn": None if table.over else view.turn,
        "direction": view.direction,
        "owed": view.pending,
        "color": color,
        "top": fragments.of_card(language, "plain_card", view.top, color),
        "absent": [seat for seat, on in enumerate(table.autopilot) if on or seat in table.away],
        "now": view.now,
        "deadline": view.clocks.shown(view.deadline, view.turn),
        "ends": or_none(view.clocks.match),
        "running": not (table.over or table.waiting or table.pause),
        "paused": table.pause is not None,
        "over": table.over,
        "ranks": [] if table.void else [each.rank for each in table.result],
        "news": " ".join(filter(None, (news.tell(language, event, table) for event in events))),
        "events": [
            {"kind": news.kind_of(event), "seat": event.get("seat"), "count": news.count_of(event)}
            for event in events
        ],
    }
