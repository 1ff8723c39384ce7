"""The fragment that ends every update: the facts that static/js/table/state.js reads.

It has the form of any table message, but is put together by hand from cached pieces, since every seat gets
one at every move. Its values come from closed sets, so none can hold the quote that ends an attribute.
"""

from functools import lru_cache

from gameplay.engine import Command
from gameplay.matches.snapshot import compact_json
from gameplay.matches.table_view import TableView
from gameplay.table.news import kind_of


def fragment(table: TableView) -> str:
    view = table.view
    events = ",".join(
        [
            _event(kind_of(event), event.get("seat"), event.get("target"), event.get("count"))
            for event in table.events
            if event["kind"] != "decision"
        ]
    )
    rest = f" data-moves='[{','.join(map(_move, view.moves))}]'" if view.moves else ""
    if view.exposed:
        rest += f" data-exposed='{compact_json([{'seat': seat, 'until': at} for seat, at in view.exposed])}'"
    if table.waiting:
        rest += ' data-waiting="true"'
    if table.over:
        rest += f' data-over="{_ending(table)}"'
    return (
        f'<div id="step" hx-swap-oob="true" data-version="{table.version}" data-decision="{view.decision}" '
        f'data-turn="{view.turn}" data-now="{view.now}" data-deadline="{view.deadline}" '
        f"data-events='[{events}]'{rest}></div>"
    )


@lru_cache(maxsize=2048)
def _event(kind: str, seat: int | None, target: int | None, count: int | None) -> str:
    fields = {"kind": kind, "seat": seat, "target": target, "count": count}
    return compact_json({name: value for name, value in fields.items() if value is not None})


@lru_cache(maxsize=256)
def _move(move: Command) -> str:
    return compact_json(move.dump())


def _ending(table: TableView) -> str:
    if table.void:
        return "void"
    return "won" if table.view.you in table.winners else "over"
