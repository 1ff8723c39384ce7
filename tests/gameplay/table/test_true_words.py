"""What the table, the result and the replay say is what happened."""

import json
import re

import pytest
from django.utils.html import strip_tags

from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay import engine
from gameplay.matches import store
from gameplay.matches.table_view import Lineup, as_json, table_view
from gameplay.models import Match
from gameplay.table.painter import Painter

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def mina():
    return member("mina")


def words(user, path):
    return " ".join(strip_tags(client_of(user).get(path).text).split())


def table(match, seat=0):
    return table_view(Lineup.of(match), store.load(match.pk), seat, 0)


def update(match, seat=0):
    return Painter("en").update(table(match, seat))


def test_the_result_and_the_list_lead_with_the_change_in_gold(mina):
    match = tables.deal("easy", "easy", mina, "easy", mode="classic")
    tables.rig(match, "red-1", "red-skip blue-skip", "wild", "wild wild")
    tables.send(match, 0, "play", "red-1")
    score = match.seats.get(user=mina).score
    assert 0 < score < 18
    assert f"Your gold changed by −{18 - score}." in words(mina, match.get_absolute_url())
    assert f"−{18 - score}" in words(mina, "/matches/recent/")


def test_leaving_practice_is_nobodys_win(mina):
    match = tables.rig(tables.deal(mina, "easy", mode="practice"), "red-0", "wild")
    tables.send(match, 0, "leave")
    result = words(mina, match.get_absolute_url())
    assert "has no winner" in result and "You win" not in result
    assert 'data-over="over"' in update(match) and "points win" not in update(match)
    assert (as_json(table(match))["winners"], match.seats.filter(won=True).count()) == ([], 0)
    assert "Left Practice" in words(mina, "/matches/recent/")


def test_a_draw_is_listed_as_a_draw(mina, clock):
    tables.tick()
    match = tables.rig(tables.deal(mina, member("jun")), "red-1", "blue-1", deadline=240_000)
    tables.pass_time(clock, 244, stride=4)
    assert "It’s a draw" in words(mina, match.get_absolute_url())
    assert "Draw Room" in words(mina, "/matches/recent/")


def test_a_last_wild_names_no_colour(mina):
    match = tables.rig(tables.deal(mina, member("jun")), "wild", "blue-1", top="green-5")
    tables.send(match, 0, "play", "wild")
    assert "You played Wild." in update(match)
    assert "green" not in update(match).lower()


def test_a_challenge_names_the_colour_that_it_is_about(mina):
    match = tables.deal(member("jun"), mina)
    tables.rig(match, "wild-draw4 red-1 red-2", "blue-1", top="wild", color="yellow")
    tables.send(match, 0, "play", "wild-draw4", "blue")
    assert "If they held <b>Yellow</b>, that card is a bluff." in update(match, 1)
    assert as_json(table(match, 1))["challenge_color"] == "yellow"

    tables.send(match, 1, "challenge")
    assert "no bluff. The hand held no Yellow." in update(match, 0)


@pytest.mark.parametrize("rules", [[], ["bluff_four"], ["stacking"]])
@pytest.mark.parametrize(("held", "loser"), [("red-1", 0), ("green-1", 1)])
def test_a_challenge_costs_what_its_sentence_says(mina, rules, held, loser):
    match = tables.deal(member("jun"), mina, rules=engine.Rules.named(rules))
    tables.rig(match, f"wild-draw4 {held} blue-2", "blue-1 blue-2")
    tables.send(match, 0, "play", "wild-draw4", "blue")
    costs = re.findall(r"<b>(?:they|you) draw (\d+)</b>", update(match, 1))
    tables.send(match, 1, "challenge")
    drawn = [len(hand) - 2 for hand in store.load(match.pk).game.hands]
    assert (drawn[loser], drawn[1 - loser]) == (int(costs[loser]), 0)


def as_1_0_stored_it(match):
    """With no colour for a challenge, in its snapshot or its steps."""
    stored = json.loads(store.load(match.pk).text)
    play = stored["game"].pop("challengeable")
    stored["format"], stored["game"]["draw_four"] = 1, play and play[:2]
    last = match.steps.last()
    for event in (*stored["step"][-1], *last.events):
        if event["kind"] == "challenged":
            del event["color"]
    last.save(update_fields=["events"])
    Match.objects.filter(pk=match.pk).update(snapshot=json.dumps(stored))
    store.forget(match.pk)


def test_a_challenge_that_1_0_stored_gets_its_colour_from_the_steps(mina):
    match = tables.rig(tables.deal(mina, member("jun")), "wild red-1 red-2", "wild-draw4 blue-1 blue-2")
    tables.send(match, 0, "play", "wild", "yellow")
    tables.send(match, 1, "play", "wild-draw4", "blue")
    as_1_0_stored_it(match)
    assert "If they held <b>Yellow</b>, that card is a bluff." in update(match)

    tables.send(match, 0, "challenge")
    as_1_0_stored_it(match)
    assert "no bluff. The hand held no Yellow." in update(match)


def test_the_news_says_when_autopilot_has_played_for_you(mina, clock):
    tables.tick()
    match = tables.rig(tables.deal(mina, member("jun")), "red-1 red-1 red-1", "blue-1")
    tables.send(match, 0, "leave")
    while engine.view_for(store.load(match.pk).game, 0, 0).counts[0] == 3:
        tables.pass_time(clock, 1)
    assert "Autopilot played Red 1 for you." in update(match)


def test_a_profile_says_why_the_rankings_count_fewer(mina):
    assert "only the first 5 a day" in words(mina, "/players/mina/")
