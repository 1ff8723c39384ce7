"""A goal's line is drawn once and kept, so whatever it shows must tell two lines apart."""

from django.template.loader import render_to_string
from django.utils import translation

from economy.rewards.achievements import ACHIEVEMENTS
from economy.rewards.goals import GoalProgress
from economy.rewards.missions import MISSIONS
from economy.shop.catalogue import PRIZES


def line(goal, done=1, before=1, language="en", **context):
    with translation.override(language):
        context = {"progress": GoalProgress(goal, done, before), "pay": 18, "prizes": False} | context
        return render_to_string("economy/rewards/goal.html", context)


def test_no_line_is_shown_in_the_place_of_another():
    mission, prized = MISSIONS["matches"], ACHIEVEMENTS[next(iter(PRIZES))]
    lines = [
        line(mission),
        line(ACHIEVEMENTS["matches"]),
        line(MISSIONS["cards"]),
        line(mission, done=2, before=2),
        line(mission, before=0),
        line(mission, language="ko"),
        line(mission, pay=20),
        line(prized, done=0, before=0),
        line(prized, done=0, before=0, prizes=True),
    ]
    assert len(set(lines)) == len(lines)
