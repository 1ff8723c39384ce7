import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from django.utils import translation

from bench.harness.people import client_of
from economy import days
from economy.ledger import books
from economy.models import Kind, Transfer
from economy.rewards import missions, tallies
from economy.rewards.achievements import ACHIEVEMENTS
from economy.rewards.goals import Deed
from tests.economy.matches import faults

GOALS = [*missions.MISSIONS.values(), *ACHIEVEMENTS.values()]


def test_each_day_has_three_missions_and_none_of_yesterdays():
    calendar = [missions.of_day(date(2027, 1, 1) + timedelta(days=number)) for number in range(120)]
    assert {len({mission.id for mission in day}) for day in calendar} == {3}
    assert all(set(day).isdisjoint(next_day) for day, next_day in pairwise(calendar))
    assert len(set(map(tuple, calendar))) == 120


def test_every_deed_serves_a_goal_and_every_goal_reads_in_each_language(settings):
    assert {goal.deed for goal in GOALS} == set(Deed)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            assert all(str(goal.target) in goal.sentence for goal in GOALS if goal.target > 1)


def test_other_missions_on_the_day_of_an_upgrade_pay_no_fourth(mina, monkeypatch):
    everything = {mina.pk: dict.fromkeys(Deed, 100)}
    tallies.add_matches([tallies.MatchDeeds(1, everything, days.today())])
    harder = [[replace(slot[0], target=150)] for slot in missions._SLOTS]
    monkeypatch.setattr(missions, "_SLOTS", harder)
    tallies.add_matches([tallies.MatchDeeds(2, everything, days.today())])
    assert books.balance(mina) == 500 + 3 * 18
    assert faults() == []


def test_the_audit_finds_a_mission_that_paid_too_much_or_was_a_fourth(mina):
    wallet = books.wallet_of(mina)
    books.post(
        [
            Transfer(
                key=f"mission:{mina.pk}:2027-01-15:{slot}", kind=Kind.MISSION, amount=gold, wallet=wallet
            )
            for slot, gold in ((1, 18), (2, 19), (4, 18))
        ]
    )
    assert sorted(fault.split()[1][-1] for fault in faults()) == ["2", "4"]


def test_the_hub_leads_with_the_gift_and_the_nearest_mission(mina):
    nearest = next(each for each in missions.of_day(days.today()) if each.target > 2)
    tallies.add_matches([tallies.MatchDeeds(1, {mina.pk: {nearest.deed: nearest.target - 1}}, days.today())])
    page = client_of(mina).get("/").text
    others = [page.index(each.sentence) for each in missions.of_day(days.today()) if each != nearest]
    assert (
        page.index("Claim your gift") < page.index(nearest.sentence) < min(others) < page.index("quick-match")
    )


def test_the_list_of_goals_brings_every_picture_that_it_points_to_once(mina):
    page = client_of(mina).get("/missions/").text
    ids = re.findall(r' id="(.+?)"', page)
    assert set(re.findall(r'<use href="#(.+?)"', page)) <= set(ids)
    assert len(ids) == len(set(ids))
