from collections.abc import Sequence
from typing import Any

from accounts.club import admission
from accounts.models import User
from gameplay.lessons.script import Lesson
from gameplay.matches import dealing
from gameplay.matches.seats import has_finished_a_match
from gameplay.models import Match
from gameplay.modes import LESSON, PRACTICE
from gameplay.presets import ORDINARY, Preset
from rooms import limits
from rooms.models import Level
from rooms.queue import bots


def choices_for(user: User | None) -> dict[str, Any]:
    """The context of the form. A first match is against easy bots, and waits for its player."""
    is_new = user is None or not has_finished_a_match(user.pk)
    return {"levels": list(Level), "level": Level.EASY if is_new else Level.NORMAL, "is_new": is_new}


def deal(*, user: User, level: str, preset: Preset = ORDINARY, bot_names: Sequence[str] = ()) -> Match:
    """One hand, under the preset's rules and clocks."""
    admit(user)
    entrants = [dealing.Entrant(user), *bots.entrants(PRACTICE.seats - 1, level=level, names=bot_names)]
    return dealing.deal(mode=PRACTICE.name, entrants=entrants, rules=preset.rules, clocks=preset.clocks)


def teach(*, user: User, lesson: Lesson) -> Match:
    admit(user)
    entrants = [dealing.Entrant(user), *bots.entrants(len(lesson.hands) - 1, level="easy")]
    return dealing.arrange(mode=LESSON.name, entrants=entrants, game=lesson.opening)


def admit(user: User) -> None:
    if user.is_guest:
        admission.require_guests()
    limits.PRACTICE.take(user.pk)
