"""What the shared screen shows of a room just now. Each scene is templates/rooms/screen/NAME.html."""

from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from core import clock
from core.refusals import Refusal
from gameplay.matches import store
from gameplay.matches.table_view import Lineup, table_view
from gameplay.models import Match, Seat
from gameplay.slots import RunningTotals
from gameplay.table import board
from rooms import match_slots
from rooms.lobby import refusals, watching
from rooms.lobby.facts import RoomFacts
from rooms.models import Room
from rooms.series import scoreboard
from rooms.tournaments import display as tournaments
from rooms.tournaments import words
from rooms.tournaments.models import Contestant, Table

Cast = dict[tuple[int, int], tuple[str, bool]]


class Scene(NamedTuple):
    name: str
    html: str
    lineups: tuple[Lineup, ...] = ()
    # The name at each seat of those, and whether its entrant is dropped.
    cast: Cast | None = None

    @property
    def match_ids(self) -> list[int]:
        return [each.match_id for each in self.lineups]


class Moment(NamedTuple):
    version: int
    scene: Scene
    seconds: int | None  # until the next deal, where that has a time


def require_open(room: Room) -> None:
    if room.expired:
        raise refusals.expired(room)
    watching.require_allowed(room)


def moment(room: Room, shown: Scene | None) -> Moment:
    """The tables are drawn once, and stay as `shown` until they are others, or their players change."""
    try:
        require_open(room)
    except Refusal as refusal:
        return Moment(room.version, _scene("closed", {"refusal": refusal}), None)
    if match_ids := _being_played(room):
        cast = _cast(match_ids)
        scene = shown if shown and shown.cast == cast else _tables(room, match_ids, cast)
        return Moment(room.version, scene, None)
    facts = RoomFacts(room)
    if outcome := _outcome(facts):
        is_the_end = not (room.running_series or room.running_tournament)
        scene = _scene("board", {"board": outcome, "is_the_end": is_the_end, "room": room})
    else:
        scene = _scene("arrivals", facts.terms | {"roster": facts.roster, "watchers": facts.watchers})
    return Moment(room.version, scene, facts.seconds_to_next_deal)


def _being_played(room: Room) -> list[int]:
    """A round's tables stay until its last has ended."""
    if tournament := room.running_tournament:
        tables = tournament.tables.filter(round=tournament.round).exclude(state=Table.State.PLAYED_AGAIN)
        states = dict(tables.values_list("pk", "state"))
        return list(states) if Table.State.LIVE in states.values() else []
    return [room.match_id] if room.playing and room.match_id else []


def _cast(match_ids: list[int]) -> Cast:
    tables = list(Table.objects.filter(pk__in=match_ids))
    entrants = Contestant.objects.in_bulk([pk for table in tables for pk in table.entrants])
    dropped = {
        (table.pk, seat)
        for table in tables
        for seat, pk in enumerate(table.entrants)
        if entrants[pk].is_out_of(table.round)
    }
    return {
        (seat.match_id, seat.number): (seat.name, (seat.match_id, seat.number) in dropped)
        for seat in Seat.objects.filter(match__in=match_ids).select_related("user")
    }


def _tables(room: Room, match_ids: list[int], cast: Cast) -> Scene:
    matches = Match.objects.defer("snapshot").in_bulk(match_ids)
    lineups = tuple(Lineup.of(matches[pk]) for pk in match_ids)
    totals = [match_slots.running_totals(pk) or RunningTotals("", []) for pk in match_ids]
    tables = []
    for lineup, own in zip(lineups, totals, strict=True):
        dropped = [cast[lineup.match_id, seat][1] for seat in range(len(lineup.players))]
        tables.append((lineup, list(zip_longest(lineup.players, own.by_seat, dropped))))
    caption = totals[0].caption
    # A knockout's tables may differ in size, and so in how many go on.
    if any(each.caption != caption for each in totals) and (first := tournaments.table_of(match_ids[0])):
        caption = words.round_title(first.tournament, first)
    scene = _scene("tables", {"room": room, "tables": tables, "caption": caption})
    return scene._replace(lineups=lineups, cast=cast)


def _outcome(facts: RoomFacts) -> board.Board | None:
    """The latest result stands until the host sets up something else."""
    room = facts.room
    if (
        room.starts_at
        or room.missed_start
        or not (room.terms == room.match_terms or room.running_series or room.running_tournament)
    ):
        return None
    if facts.standings:
        return tournaments.board_of(facts.standings)
    if room.series:
        return scoreboard.board_of(room.series)
    if room.match and room.match.status == Match.Status.OVER:
        with suppress(store.BrokenSnapshot):
            return board.of_match(
                table_view(Lineup.of(room.match), store.snapshot_of(room.match), None, clock.now_ms())
            )
    return None


def _scene(name: str, context: dict[str, Any]) -> Scene:
    return Scene(name, render_to_string(f"rooms/screen/{name}.html", context))
