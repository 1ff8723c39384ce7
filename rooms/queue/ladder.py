"""Deals a rung of the ladder, and says what its pages offer."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from economy.shop.catalogue import PRIZES
from gameplay.ladder import climbing
from gameplay.ladder.rungs import RUNGS, TOP, Rung
from gameplay.matches import dealing
from gameplay.models import Attempt, Match
from gameplay.modes import LADDER
from rooms.models import Level
from rooms.queue import bots, practice

PRIZE = PRIZES["ladder"]


class ShownRung(NamedTuple):
    rung: Rung
    level: Level


def open_rung(user: User | None, number: int | None) -> Rung:
    """Any that they have climbed, or by default the next."""
    highest = min(climbing.height_of(user) + 1, TOP)
    if number and number > highest:
        raise Refusal("rung_locked", _("Climb the rungs below it first."), status=409)
    return RUNGS[number or highest]


def deal(*, user: User, rung: Rung, is_timed: bool) -> Match:
    practice.admit(user)
    preset = rung.preset if is_timed else rung.preset.with_no_clock()
    rivals = bots.entrants(len(rung.rivals), level=rung.level, names=[each.bot_name for each in rung.rivals])
    with transaction.atomic():
        match = dealing.deal(
            mode=LADDER.name,
            entrants=[dealing.Entrant(user), *rivals],
            rules=preset.rules,
            clocks=preset.clocks,
        )
        Attempt.objects.create(match=match, user=user, rung=rung.number)
    return match


def overview(user: User | None) -> dict[str, Any]:
    height = climbing.height_of(user)
    return {
        "height": height,
        "top": TOP,
        "prize": PRIZE,
        "offer": _shown(min(height + 1, TOP)),
        "rungs": [_shown(number) for number in reversed(RUNGS)],
    }


def after(match: Match, user: User) -> dict[str, Any] | None:
    """What a result offers its climber: the rung above one that counted, or else another go."""
    attempt = climbing.settle(match)
    if attempt is None or attempt.user_id != user.pk:
        return None
    offer = _shown(min(attempt.rung + attempt.climbed, TOP))
    return {"attempt": attempt, "top": TOP, "numbers": list(RUNGS), "prize": PRIZE, "offer": offer}


def _shown(number: int) -> ShownRung:
    return ShownRung(RUNGS[number], Level(RUNGS[number].level))
