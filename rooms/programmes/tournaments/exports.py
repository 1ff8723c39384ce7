"""A tournament for programs and for spreadsheets."""

from typing import Any

from core import spreadsheets
from rooms.programmes.tournaments.standings import Standings

COLUMNS = ("place", "player", "bot", "round_reached", "gained", "earned", "dropped")


def as_json(standings: Standings) -> dict[str, Any]:
    tournament = standings.tournament
    return {
        "id": tournament.pk,
        "format": tournament.format,
        "round": tournament.round,
        "paused": tournament.held,
        "tables": [
            {
                "match": table.match_id,
                "players": [standings.rows[each].name for each in table.entrants],
                "over": not table.is_live,
            }
            for table in standings.current
        ],
        "winners": [row.name for row in standings.winners],
        "standings": [
            {
                "name": row.name,
                "place": row.standing.place,
                "entrant": row.entrant.pk,
                "gained": row.standing.gained,
                "earned": row.standing.earned,
                "reached": row.standing.reached,
                "still_in": row.standing.still_in,
            }
            for row in standings.rows.values()
        ],
    }


def as_csv(standings: Standings) -> str:
    return spreadsheets.heading(COLUMNS) + spreadsheets.lines(
        (own.place, name, int(entrant.is_bot), own.reached, own.gained, own.earned, int(entrant.dropped))
        for entrant, name, own in standings.rows.values()
    )
