"""What is happening in a tournament, in sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.engine.ranking import GAIN_OF_A_WIN
from gameplay.matches.seats import is_out
from rooms.models.programmes import Contestant, Table, Tournament
from rooms.programmes.tournaments import formats
from rooms.programmes.tournaments.standings import Row, Standings


def round_title(tournament: Tournament, table: Table) -> str:
    if table.is_final:
        return _("The final")
    if tournament.is_knockout:
        return _("Round %(number)s") % {"number": table.round}
    return _("Round %(round)d of %(rounds)d") % {"round": table.round, "rounds": tournament.rounds}


def stake(tournament: Tournament, table: Table) -> str:
    """What those at this table are playing for."""
    if table.is_final:
        return _("The winner takes the tournament")
    if not tournament.is_knockout:
        return _("A win gains %(gain)d") % {"gain": GAIN_OF_A_WIN}
    if (places := formats.better_half(len(table.entrants))) == 1:
        return _("The winner goes on")
    return _("The best %(places)d go on") % {"places": places}


def still_playing(standings: Standings) -> str:
    count = len(standings.live)
    return ngettext("%(count)d table is still playing.", "%(count)d tables are still playing.", count) % {
        "count": count
    }


def own_state(standings: Standings, row: Row | None, *, wants_to_play: bool) -> str:
    """For one person. `row` is None for someone who has not been entered."""
    tournament = standings.tournament
    if row is None:
        is_next = wants_to_play and tournament.takes_latecomers
        return _("You play from the next round.") if is_next else _("You can watch any table.")
    if row.entrant.dropped:
        return why_dropped(row.entrant)
    table = next((each for each in standings.current if row.entrant.pk in each.entrants), None)
    if row.entrant.is_out_of(tournament.round):
        return _("You play from the next round.")
    if table and table.state == Table.State.UNSETTLED:
        return _("Your table plays again.")
    if table and table.is_live and row.entrant.member and row.entrant.member.table_id != table.pk:
        return _away_from(table, row.entrant)
    if not tournament.is_knockout:
        return _place_in_the_rounds(standings, row)
    if not row.standing.still_in:
        return _("You are out. You can watch any table.")
    return stake(tournament, table) if table and table.is_live else _("You are through to the next round!")


def _away_from(table: Table, entrant: Contestant) -> str:
    if entrant.user and table.match_id and is_out(table.match_id, entrant.user):
        return _("Your place stands, whether you watch or go.")
    return _("The autopilot is playing this hand for you.")


def why_dropped(entrant: Contestant) -> str:
    if entrant.why_dropped == Contestant.Why.SUSPENDED:
        return _("You were dropped from the tournament when your account was suspended.")
    if entrant.why_dropped == Contestant.Why.REMOVED:
        return _("You were dropped from the tournament when you were removed from the room.")
    return _("The host has taken you out of the tournament.")


def _place_in_the_rounds(standings: Standings, row: Row) -> str:
    own = row.standing
    behind = next(iter(standings.rows.values())).standing.gained - own.gained
    if behind:
        return _("You are in place %(place)d, %(behind)d behind the leader.") % {
            "place": own.place,
            "behind": behind,
        }
    if own.place > 1:
        return _("You are in place %(place)d, level with the leader on gains.") % {"place": own.place}
    return _("Nobody is ahead of you.")
