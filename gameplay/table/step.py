"""The fragment that ends every update: the facts that static/js/table/state.js reads."""

from functools import lru_cache

from gameplay.engine import Command, Event
from gameplay.matches.table_view import TableView
from gameplay.table.news import kind_of


def fragment(table: TableView) -> str:
    view = table.view
    events = " ".join([_event(event) for event in table.events if event["kind"] != "decision"])
    rest = f' data-moves="{" ".join(map(_move, view.moves))}"' if view.moves else ""
    if view.exposed:
        exposed = " ".join(f"{seat}:{until or ''}" for seat, until in view.exposed)
        rest += f' data-exposed="{exposed}"'
    if table.over:
        rest += f' data-over="{_ending(table)}"'
    return (
        f'<div id="step" hx-swap-oob="true" data-version="{table.version}" data-decision="{view.decision}" '
        f'data-turn="{view.turn}" data-now="{view.now}" data-deadline="{view.deadline}" '
        f'data-events="{events}"{rest}></div>'
    )


def _event(event: Event) -> str:
    return f"{kind_of(event)}:{event.get('seat', '')}:{event.get('target', '')}:{event.get('count', '')}"


@lru_cache(maxsize=256)
def _move(move: Command) -> str:
    return ":".join("" if field is None else str(field) for field in move).rstrip(":")


def _ending(table: TableView) -> str:
    if table.void:
        return "void"
    winners = [seat for seat, each in enumerate(table.result) if each.rank == 1]
    return "won" if table.view.you in winners and len(winners) < len(table.result) else "over"
