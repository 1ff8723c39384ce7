"""Where someone stands in a room, as one named state, and what their page therefore offers."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from rooms import programmes
from rooms.display.overview import Overview
from rooms.models import Member
from rooms.seating import table


class Stance(StrEnum):
    IN_THE_PROGRAMME = auto()  # it deals by itself, and its own template says what comes next
    AWAITING_A_SET_TIME = auto()
    PLAYING = auto()
    LOOKING_ON = auto()  # at a match that was dealt without them
    FREE_TO_START = auto()
    WATCHING = auto()
    READY = auto()
    SITTING_OUT = auto()
    HOST_OF_THE_UNREADY = auto()
    NOT_READY = auto()


class Readiness(NamedTuple):
    """What stands between a room and its next deal. It is the same for everyone."""

    obstacle: str = ""
    awaited: str = ""  # the names of those who are not ready, but for the host
    works_without_them: bool = False


class Action(NamedTuple):
    """The box under the seats: templates/rooms/lobby/parts/action.html."""

    stance: Stance
    status: str = ""
    may_start_now: bool = False
    may_start_without: bool = False
    may_sit_out: bool = False
    pays_to_start: bool = False
    may_top_up: bool = False

    @property
    def ready_label(self) -> str | None:
        return {
            Stance.SITTING_OUT: _("Deal me in"),
            Stance.HOST_OF_THE_UNREADY: _("Start when all are ready"),
            Stance.NOT_READY: _("I’m ready"),
        }.get(self.stance)


def readiness_of(overview: Overview) -> Readiness:
    room, players = overview.room, overview.players
    if room.playing or room.running:
        return Readiness()
    programme = programmes.of(room)
    awaited = [each for each in table.unready(players) if not each.is_host]
    return Readiness(
        str(refusal.message) if (refusal := programme.obstacle(players)) else "",
        table.listed(awaited),
        bool(awaited) and not programme.obstacle([each for each in players if each not in awaited]),
    )


def stance_of(me: Member, readiness: Readiness) -> Stance:
    room = me.room
    if room.playing:
        return Stance.LOOKING_ON if me.seat is None else Stance.PLAYING
    if room.running:
        return Stance.IN_THE_PROGRAMME
    if room.starts_at:
        return Stance.AWAITING_A_SET_TIME
    if me.is_host and (me.watching or not readiness.awaited):
        return Stance.FREE_TO_START
    if me.watching:
        return Stance.WATCHING
    if me.is_ready:
        return Stance.READY
    if me.sits_out:
        return Stance.SITTING_OUT
    return Stance.HOST_OF_THE_UNREADY if me.is_host else Stance.NOT_READY


def action_of(me: Member, readiness: Readiness, place_in_line: int) -> Action:
    room, stance = me.room, stance_of(me, readiness)
    in_line = _("You are number %(place_in_line)s in line for a seat.") if place_in_line else ""
    in_line %= {"place_in_line": place_in_line}
    match stance:
        case Stance.IN_THE_PROGRAMME:
            return Action(stance)
        case Stance.AWAITING_A_SET_TIME:
            kept = _("Your seat is kept. If you are not here, the autopilot plays until you come.")
            status = readiness.obstacle or (kept if me.wants_to_play else "")
            return Action(stance, status, may_start_now=me.is_host, may_sit_out=not me.watching)
        case Stance.PLAYING | Stance.LOOKING_ON:
            status = in_line or _("A match is under way.")
            return Action(stance, status, may_sit_out=bool(room.running) and not me.watching)
        case Stance.WATCHING:
            return Action(stance, in_line or _("You are watching"))
    return Action(
        stance,
        in_line or readiness.obstacle or _what_is_awaited(me, readiness),
        may_start_without=me.is_host and readiness.works_without_them,
        # Whoever sits out has Deal me in as their main button, unless that is Start.
        may_sit_out=me.sits_out and not me.watching and stance == Stance.FREE_TO_START,
        pays_to_start=room.for_gold and me.wants_to_play,
        may_top_up=room.for_gold and not me.watching,
    )


def _what_is_awaited(me: Member, readiness: Readiness) -> str:
    if readiness.awaited:
        return _("Not ready yet: %(names)s.") % {"names": readiness.awaited}
    return _("Everyone is ready.") if me.is_host else _("Waiting for the host to start.")
