"""What a room plays: one hand, a series or a tournament. Only this module chooses between them."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from gameplay.slots import RunningTotals
from rooms.models import Room
from rooms.programmes.base import Programme, Scoreboard
from rooms.programmes.one_hand import HandScoreboard, OneHand
from rooms.programmes.series import scoreboard
from rooms.programmes.series.programme import SeriesProgramme
from rooms.programmes.tournaments import display
from rooms.programmes.tournaments.programme import TournamentProgramme


def of(room: Room) -> Programme:
    """The one that is under way, or else the one that the settings would start."""
    if room.running or room.playing:
        kind = TournamentProgramme if room.tournament_id else SeriesProgramme if room.series_id else OneHand
    else:
        kind = TournamentProgramme if room.for_a_tournament else SeriesProgramme if room.target else OneHand
    return kind(room)


def scoreboard_of(room: Room) -> Scoreboard:
    """That of the one that began last, whose result stands until the next begins."""
    if room.tournament:
        return display.TournamentScoreboard(room, room.tournament)
    return scoreboard.SeriesScoreboard(room, room.series) if room.series else HandScoreboard(room)


def room_of(match_id: int) -> Room | None:
    """The room whose latest match or tournament it belongs to."""
    rooms = Room.objects
    return rooms.filter(match=match_id).first() or rooms.filter(tournament__tables=match_id).first()


def is_of(room: Room, match_id: int) -> bool:
    """Whether `room_of` would give this room."""
    fixture = display.fixture_of(match_id) if room.tournament_id else None
    return fixture.tournament_id == room.tournament_id if fixture else match_id == room.match_id


def with_a_deal_by(time: datetime) -> Q:
    """A filter for rooms."""
    return Q(series__next_deal_at__lte=time) | Q(tournament__next_deal_at__lte=time) | Q(starts_at__lte=time)


def running_totals(match_id: int) -> RunningTotals | None:
    fixture = display.fixture_of(match_id)
    return fixture.running_totals if fixture else scoreboard.running_totals(match_id)


def result_of(match_id: int, user_id: int | None) -> tuple[str, dict[str, Any]] | None:
    """The template and the context that replace an ordinary result. They outlast the room."""
    return display.after_hand(match_id, user_id) or scoreboard.after_hand(match_id, user_id)
