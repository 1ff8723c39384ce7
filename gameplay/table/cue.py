"""What a lesson says just now, and the move that static/js/table/lesson.js points at."""

from django.template.loader import render_to_string
from django.utils import translation

from gameplay.lessons.script import LEARNER, Lesson


def fragment(language: str, lesson: Lesson, place: int | None, *, is_over: bool) -> str:
    """While the bots move, the last words stay: the table is showing what they meant."""
    taught = [cue for cue in lesson.cues if cue.seat == LEARNER]
    so_far = [] if place is None else [cue for cue in lesson.cues[: place + 1] if cue.seat == LEARNER]
    is_asked = place is not None and lesson.cues[place].seat == LEARNER
    context = {
        "words": so_far[-1].words if so_far else "",
        "move": so_far[-1].command if is_asked else None,
        "done": len(so_far) - is_asked if so_far else len(taught) * is_over,
        "steps": len(taught),
    }
    with translation.override(language):
        return render_to_string("gameplay/table/fragments/cue.html", context).strip()
