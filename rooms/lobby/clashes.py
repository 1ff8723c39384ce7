"""Choices that rule each other out. A program is refused the later one; the page drops the earlier one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from gameplay.presets import ORDINARY
from rooms.models import Room
from rooms.models.programmes import Format


class Choice(NamedTuple):
    is_made: Callable[[Room], object]
    # The stored values that take it back, and the words for that.
    undone: Callable[[Room], dict[str, Any]]
    told: str | Promise


class Clash(NamedTuple):
    choices: tuple[Choice, Choice]
    reason: str
    message: str | Promise


GOLD = Choice(
    lambda room: room.for_gold, lambda room: {"for_gold": False}, _("The room is now free to play.")
)
TEAMS = Choice(
    lambda room: room.teams,
    lambda room: {"rule_names": room.rules._replace(teams=False).names},
    _("2v2 is now off."),
)
TARGET = Choice(lambda room: room.target, lambda room: {"target": 0}, _("“Play to” is now “One hand”."))
TOURNAMENT = Choice(
    lambda room: room.for_a_tournament,
    lambda room: {"format": Format.TABLE},
    _("The room now has one table."),
)
NO_CLOCK = Choice(
    lambda room: not (room.turn_seconds and room.match_minutes),
    lambda room: {
        "turn_seconds": room.turn_seconds or ORDINARY.turn_seconds,
        "match_minutes": room.match_minutes or ORDINARY.match_minutes,
    },
    _("Both clocks are now on."),
)

GOLD_NEEDS_CLOCKS = _("Play for gold needs a time limit, and the same turn clock for everyone.")
ONE_HAND_A_ROUND = _("A tournament plays one hand a round.")
CLASHES = (
    Clash((TOURNAMENT, GOLD), "no_tournament_for_gold", _("A tournament cannot be played for gold.")),
    Clash((TOURNAMENT, TEAMS), "no_tournament_of_teams", _("A tournament cannot be played as 2v2.")),
    Clash((TOURNAMENT, TARGET), "no_tournament_to_a_target", ONE_HAND_A_ROUND),
    Clash((GOLD, TARGET), "no_series_for_gold", _("A series cannot be played for gold.")),
    Clash((GOLD, NO_CLOCK), "gold_needs_clocks", GOLD_NEEDS_CLOCKS),
)


def require_none(room: Room) -> None:
    for clash in CLASHES:
        if all(each.is_made(room) for each in clash.choices):
            raise Refusal(clash.reason, clash.message, status=409)


def drop_earlier(room: Room, *, before: Room) -> list[str | Promise]:
    """Changes `room`, and says what it has dropped and why."""
    told: list[str | Promise] = []
    for clash in CLASHES:
        for choice in clash.choices:
            if choice.is_made(before) and all(each.is_made(room) for each in clash.choices):
                for field, value in choice.undone(room).items():
                    setattr(room, field, value)
                told += [clash.message, choice.told]
    return told
