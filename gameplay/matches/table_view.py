"""All that one viewer may know of a match. Pages and sockets are built from this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from accounts.models import User
from economy.rankings.standings import is_win
from gameplay import engine, lessons
from gameplay.bots.characters import Character, character_of
from gameplay.engine.cards import Color
from gameplay.engine.clocks import or_none
from gameplay.lessons.script import Lesson
from gameplay.matches.seats import of_match
from gameplay.matches.snapshot import Pause, SeatResult, Snapshot, was_left
from gameplay.models import Match, Seat
from gameplay.modes import MODES


class Looks(NamedTuple):
    """Each is empty for the site's own."""

    card_back: str = ""
    table_cloth: str = ""
    emote_set: str = ""

    @classmethod
    def of(cls, user: User | None) -> Self:
        return cls(user.card_back, user.table_cloth, user.emote_set) if user else cls()


class Player(NamedTuple):
    name: str
    avatar: str
    bot: bool
    bot_level: str  # of a house bot
    user_id: int | None
    looks: Looks = Looks()

    @property
    def character(self) -> Character | None:
        return character_of(self.name) if self.bot_level else None


@dataclass(frozen=True)
class Lineup:
    """What no step of a match changes."""

    match_id: int
    mode: str
    for_gold: bool
    seed_hash: str
    players: tuple[Player, ...]
    # The entry, where it is a higher one.
    stake: int = 0

    @classmethod
    def of(cls, match: Match, seats: Sequence[Seat] = ()) -> Self:
        """`seats` are the match's, if they have been read already."""
        players = tuple(
            Player(seat.name, seat.avatar, seat.is_bot, seat.bot_level, seat.user_id, Looks.of(seat.user))
            for seat in seats or of_match(match.pk)
        )
        stake = match.entry if match.price.is_raised else 0
        return cls(match.pk, match.mode, match.for_gold, match.seed_hash, players, stake)

    @property
    def is_friendly(self) -> bool:
        """Nothing is at stake and others play on, so it may be paused, and a seat given up."""
        return not (self.for_gold or MODES[self.mode].ends_when_left)

    @property
    def players_pause(self) -> bool:
        return self.is_friendly and not MODES[self.mode].only_host_pauses

    def seat_of(self, user_id: int | None) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if user_id and player.user_id == user_id)
        return next(seats, None)


class TableView(NamedTuple):
    lineup: Lineup
    version: int
    view: engine.View
    autopilot: tuple[bool, ...]
    events: list[engine.Event]  # of the last step
    result: tuple[SeatResult, ...]
    void: bool
    waiting: bool = False  # the clock stands until the table's people are there
    away: Sequence[int] = ()
    pause: Pause | None = None
    starts: int = 0  # the match time at which the latest countdown ends
    lesson: Lesson | None = None
    cue: int | None = None  # its place in the lesson

    @property
    def over(self) -> bool:
        return self.void or self.view.over

    @property
    def went_out(self) -> bool:
        """Whether a last card has ended it."""
        return self.view.over and any(event["kind"] == "ended" and "seat" in event for event in self.events)

    @property
    def shown_color(self) -> Color | None:
        """None for a wild that has not been given one."""
        view, deck = self.view, self.view.rules.deck
        if view.phase is engine.Phase.COLOR:
            return None
        names_none = self.went_out and not deck.face_of[view.top].draws_to_color
        return deck.color_of[view.top] if names_none else view.color

    @property
    def abandoned(self) -> bool:
        return was_left(self.events)

    @property
    def winners(self) -> list[int]:
        ranks = [] if self.abandoned else [each.rank for each in self.result]
        return [seat for seat in range(len(ranks)) if is_win(ranks, seat)]


def table_view(lineup: Lineup, snapshot: Snapshot, seat: int | None, now: int) -> TableView:
    """`now` is in ms since the epoch."""
    over, autopilot = snapshot.over, snapshot.on_autopilot
    match_time = snapshot.step.at if over else snapshot.time_at(now)
    if seat is not None and snapshot.seat_states[seat].gone and not over:
        seat = None
    view = engine.view_for(snapshot.game, seat, match_time)
    if snapshot.void:
        level = (SeatResult(rank=1, points=0),) * len(autopilot)
        return TableView(
            lineup, snapshot.version, view._replace(moves=()), autopilot, [{"kind": "voided"}], level, True
        )
    open_seats = view.open_seats
    events = [engine.redact(event, open_seats) for event in snapshot.step.events]
    lesson = lessons.taught_in(snapshot.mode, snapshot.game)
    return TableView(
        lineup,
        snapshot.version,
        view._replace(moves=()) if snapshot.pause else view,
        autopilot,
        events,
        snapshot.result,
        void=False,
        waiting=snapshot.wait is not None,
        away=snapshot.away,
        pause=snapshot.pause,
        starts=snapshot.starts,
        lesson=lesson,
        cue=lesson.place_of(snapshot.game) if lesson else None,
    )


def as_json(table: TableView) -> dict[str, Any]:
    view = table.view
    seats: list[dict[str, Any]] = [
        {"name": player.name, "bot": player.bot, "cards": count, "autopilot": autopilot}
        for player, count, autopilot in zip(table.lineup.players, view.counts, table.autopilot, strict=True)
    ]
    for seat in view.open_seats:
        seats[seat]["hand"] = view.hands[seat]
    for each, backs in zip(seats, view.backs, strict=False):
        each["backs"] = backs
    cued = table.lesson.cues[table.cue].command if table.lesson and table.cue is not None else None
    state = {
        "type": "state",
        "version": table.version,
        "decision": view.decision,
        "you": view.you,
        "hand": view.hand,
        "seats": seats,
        "top": view.top,
        "color": view.color,
        "turn": view.turn,
        "direction": view.direction,
        "phase": view.phase.value,
        "out": view.out,
        "pending": view.pending,
        "challenge_color": view.challenge_color,
        "now": view.now,
        "waiting": table.waiting,
        "away": table.away,
        "paused": table.pause is not None,
        "deadline": view.clocks.shown(view.deadline, view.turn),
        "ends": or_none(view.clocks.match),
        "deck": view.rules.deck.name,
        "rules": view.rules.names,
        "seed_hash": table.lineup.seed_hash,
        "events": table.events,
        "moves": [move.dump() for move in view.moves if cued in (None, move)],
        "over": table.over,
    }
    if view.backs:
        state |= {"side": view.side.name, "pile_back": view.pile_back}
    if table.over:
        state |= {
            "result": [each._asdict() for each in table.result],
            "void": table.void,
            "winners": table.winners,
        }
    return state
