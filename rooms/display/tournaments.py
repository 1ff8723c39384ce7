"""A tournament's tables and standings, as HTML that all its people share."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from core.readings import Readings
from rooms.display.drawing import Rows, drawn, render
from rooms.models.programmes import Table, Tournament
from rooms.programmes.tournaments import display
from rooms.programmes.tournaments.standings import Row, Standings

_pages = Readings[dict[str, Any]]()


def tables(shown: list[display.ShownTable], *, is_over: bool = False, hosted_in: str = "") -> Rows:
    """`hosted_in` is the room's code, for its host."""
    language = get_language()
    return Rows(
        (
            f"round-table-{table.pk}",
            drawn(
                "rooms/tournaments/table.html",
                language,
                match_id=table.pk,
                number=table.number,
                is_live=table.is_live,
                is_void=not table.ranks,
                plays_again=table.state == Table.State.PLAYED_AGAIN
                or (table.state == Table.State.UNSETTLED and not is_over),
                seats=tuple(seats),
                hosted_in=hosted_in if table.is_live else "",
            ),
        )
        for table, seats in shown
    )


def page(tournament: Tournament, user_id: int) -> dict[str, Any]:
    """The context of its own page, to which its end sends a whole room at once."""
    version = tournament.room.version
    standings = display.shared_standings(tournament.pk, version)
    common = _pages.get((tournament.pk, get_language()), version, lambda: _common(standings))
    own = standings.row_of(user_id)
    marked = {name: _marked(common[name], own) for name in ("places_table", "rounds")}
    return common | marked | display.own_part(own)


def _common(standings: Standings) -> dict[str, Any]:
    context, is_over = display.context(standings), bool(standings.tournament.ended_at)
    shown = [display.shown_round(standings, each) for each in standings.rounds.values()]
    rounds = [(each.title, tables(each.tables, is_over=is_over)) for each in reversed(shown)]
    return context | {
        "places_table": render("rooms/tournaments/places.html", context),
        "rounds": render("rooms/tournaments/rounds.html", {"rounds": rounds}),
    }


def _marked(html: SafeString, own: Row | None) -> SafeString:
    # Nobody's name can hold this, since quotation marks are escaped.
    mark = f'data-entrant="{own.entrant.pk}"' if own else None
    return SafeString(html.replace(mark, f'{mark} aria-current="true"')) if mark else html
