"""The lessons, one for each deck that has one."""

from gameplay.engine import Game
from gameplay.lessons.hands import LESSONS
from gameplay.lessons.script import Lesson
from gameplay.modes import LESSON


def taught_in(mode: str, game: Game) -> Lesson | None:
    return LESSONS.get(game.rules.deck.name) if mode == LESSON.name else None
