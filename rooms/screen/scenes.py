"""What the shared screen shows of a room just now. Each scene is templates/rooms/screen/NAME.html."""

from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from core import clock
from core.refusals import Refusal
from gameplay.matches import store
from gameplay.matches.table_view import Lineup, table_view
from gameplay.models import Match
from gameplay.slots import RunningTotals
from gameplay.table import board
from rooms import match_slots
from rooms.lobby import refusals, watching
from rooms.lobby.facts import RoomFacts
from rooms.models import Room
from rooms.series import scoreboard
from rooms.tournaments import display as tournaments
from rooms.tournaments import words
from rooms.tournaments.models import Table


class Scene(NamedTuple):
    name: str
    html: str
    lineups: tuple[Lineup, ...] = ()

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
    """The tables are drawn once, and stay as `shown` until they are other tables."""
    try:
        require_open(room)
    except Refusal as refusal:
        return Moment(room.version, _scene("closed", {"refusal": refusal}), None)
    if match_ids := _being_played(room):
        return Moment(
            room.version, shown if shown and shown.match_ids == match_ids else _tables(room, match_ids), None
        )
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


def _tables(room: Room, match_ids: list[int]) -> Scene:
    matches = Match.objects.defer("snapshot").in_bulk(match_ids)
    lineups = tuple(Lineup.of(matches[pk]) for pk in match_ids)
    totals = [match_slots.running_totals(pk) or RunningTotals("", []) for pk in match_ids]
    tables = [
        (lineup, list(zip_longest(lineup.players, own.by_seat)))
        for lineup, own in zip(lineups, totals, strict=True)
    ]
    caption = totals[0].caption
    # A knockout's tables may differ in size, and so in how many go on.
    if any(each.caption != caption for each in totals) and (first := tournaments.table_of(match_ids[0])):
        caption = words.round_title(first.tournament, first)
    return _scene("tables", {"room": room, "tables": tables, "caption": caption})._replace(lineups=lineups)


def _outcome(facts: RoomFacts) -> board.Board | None:
    """The latest result stands until the host sets up something else."""
    room = facts.room
    if room.starts_at or not (
        room.terms == room.match_terms or room.running_series or room.running_tournament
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
