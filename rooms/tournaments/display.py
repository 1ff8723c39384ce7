"""A tournament as its pages and its shared screen show it."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import prepared
from core.prepared import Blank, Prepared
from gameplay.slots import RunningTotals
from gameplay.table import board
from rooms.tournaments import formats, words
from rooms.tournaments.models import Table
from rooms.tournaments.standings import Row, Standings


class ShownSeat(NamedTuple):
    row: Row
    rank: int | None
    gain: int | None
    is_out: bool


class ShownTable(NamedTuple):
    table: Table
    seats: list[ShownSeat]


class ShownRound(NamedTuple):
    title: str
    tables: list[ShownTable]


def shown_round(standings: Standings, tables: list[Table]) -> ShownRound:
    title = words.round_title(standings.tournament, tables[0])
    return ShownRound(title, [ShownTable(each, _seats(standings, each)) for each in tables])


def context(standings: Standings) -> dict[str, Any]:
    tournament = standings.tournament
    return {
        "tournament": tournament,
        "places": list(standings.rows.values()),
        "this_round": shown_round(standings, standings.current),
        "board": board_of(standings),
    }


def after_hand(table: Table, user_id: int | None) -> dict[str, Any]:
    tournament = table.tournament
    shown: dict[str, Any] = {"tournament": tournament, "caption": words.round_title(tournament, table)}
    if tournament.ended_at:
        standings = Standings(tournament)
        shown |= {"final_board": board_of(standings), "own_row": standings.row_of(user_id)}
    return shown


def board_of(standings: Standings) -> board.Board:
    """Between the rounds of a knockout, it has only those who are still in."""
    tournament, everyone = standings.tournament, list(standings.rows.values())
    rows = standings.still_in if tournament.is_knockout and not tournament.ended_at else everyone
    places = [
        board.Place(
            row.standing.place,
            row.name,
            row.entrant.avatar,
            "" if tournament.is_knockout else str(row.standing.gained),
        )
        for row in rows
    ]
    if not tournament.ended_at:
        title = _("Still in") if tournament.is_knockout else _("Standings")
        return board.Board(title, _("After round %(round)d") % {"round": tournament.round}, places)
    size = ngettext("%(count)d player", "%(count)d players", len(everyone)) % {"count": len(everyone)}
    facts = [tournament.get_format_display(), size, *([_("Ended early")] if tournament.stopping else [])]
    return board.Board(board.headline([row.name for row in standings.winners]), " · ".join(facts), places)


def running_totals(match_id: int) -> RunningTotals | None:
    if (table := table_of(match_id)) is None:
        return None
    tournament = table.tournament
    caption = f"{words.round_title(tournament, table)} · {words.stake(tournament, table)}"
    if tournament.is_knockout:
        return RunningTotals(caption, [])
    earlier = [each.outcome for each in _before_round(tournament.pk, table.round)]
    gained = {
        each.entrant: each.gained for each in formats.standings(formats.ROUNDS, table.entrants, earlier)
    }
    return RunningTotals(caption, [gained[each] for each in table.entrants])


def table_of(match_id: int) -> Table | None:
    table = prepared.get(Table, match_id)
    return table and prepared.attach([table], "tournament")[0]


@Prepared
def _before_round(tournament_id: Blank, round: Blank) -> QuerySet[Table]:
    return Table.objects.filter(tournament=tournament_id, round__lt=round)


def _seats(standings: Standings, table: Table) -> list[ShownSeat]:
    rows = [standings.rows[each] for each in table.entrants]
    if not table.ranks:
        return [ShownSeat(row, None, None, is_out=False) for row in rows]
    is_knockout = standings.tournament.is_knockout
    puts_out = is_knockout and table.state == Table.State.SETTLED
    seats = [
        ShownSeat(
            row,
            rank,
            None if is_knockout else gain,
            is_out=puts_out and not row.standing.still_in and row.standing.reached == table.round,
        )
        for row, rank, gain in zip(rows, table.ranks, formats.gains(table.ranks), strict=True)
    ]
    return sorted(seats, key=lambda each: each.rank or 0)
