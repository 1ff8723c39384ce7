from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from bench.harness.people import client_of, exported
from economy.models import Standing
from economy.rankings import leaderboard, seasons
from tests.economy.matches import place_everyone, play
from tests.rooms.scenes import befriend

DAY = 86400


def play_on_days(user, clock, *counts):
    for count in counts:
        for _match in range(count):
            play(user, None)
        clock.advance(DAY)


def names(ranking):
    return [(row.rank, row.standing.user.name) for row in ranking.top]


@pytest.mark.parametrize(
    ("rating", "league", "to_go", "percent"),
    [
        (400, "bronze", 550, 0),
        (949, "bronze", 1, 99),
        (950, "silver", 100, 0),
        (1049, "silver", 1, 99),
        (1050, "jade", 100, 0),
        (1150, "ruby", 100, 0),
        (1249, "ruby", 1, 99),
        (1250, "diamond", 0, 100),
    ],
)
def test_the_leagues_part_at_fixed_ratings(rating, league, to_go, percent):
    position = seasons.LeaguePosition(rating, 11)
    assert (position.league.id, position.to_go, position.percent) == (league, to_go, percent)


def test_only_a_rise_across_a_border_is_a_promotion():
    assert [seasons.LeaguePosition(1050, 11).was_promoted_by(change) for change in (1, 0, -100)] == [
        True,
        False,
        False,
    ]
    assert not seasons.LeaguePosition(1060, 11).was_promoted_by(10)


def test_ten_counted_matches_earn_the_badge_when_the_month_ends_and_it_lasts(mina, joon, clock):
    play_on_days(mina, clock, 5, 5)
    play_on_days(joon, clock, 8, 1)
    season = seasons.season_of(mina.pk)
    assert (season.matches_to_go, seasons.season_of(joon.pk).matches_to_go, season.days_left) == (0, 1, 13)
    assert seasons.badges_of(mina.pk) == []

    clock.advance(13 * DAY)
    assert seasons.season_of(mina.pk)[1:3] == (season.position, 0)
    news = f"You ended January 2027 in the {season.position.league.title}."
    for path in ("/", "/rankings/"):
        assert news in client_of(mina).get(path).text
        assert "You ended" not in client_of(joon).get(path).text
    for _loss in range(5):
        play(None, mina)
    assert news not in client_of(mina).get("/").text
    assert seasons.season_of(mina.pk).position.league != season.position.league
    assert [(str(each.month), each.league) for each in seasons.badges_of(mina.pk)] == [
        ("2027-01-01", season.position.league)
    ]
    assert seasons.badges_of(joon.pk) == []
    assert "January 2027" in client_of(joon).get("/players/mina/").text.partition("Season badges")[2]
    assert exported(mina)["season_badges"] == [{"month": "2027-01", "league": season.position.league.id}]


def test_a_member_is_led_with_their_league_and_friends(four, client):
    mina, joon, _lei, _sora = four
    play(*four)
    place_everyone()
    Standing.objects.filter(user=mina).update(rating=1100)
    Standing.objects.exclude(user=mina).update(rating=1000)
    befriend(joon, mina)
    context = client_of(joon).get("/rankings/").context
    assert names(context["league"]) == [(1, "joon"), (1, "lei"), (1, "sora")]
    assert names(context["friends"]) == [(1, "mina"), (2, "joon")]
    for response in (client.get("/rankings/"), client_of(joon).get("/rankings/?period=all")):
        assert "season" not in response.context
        assert len(response.context["ranking"].top) == 4


def test_someone_suspended_has_no_place_and_is_above_nobody(four, monkeypatch):
    mina, joon, _lei, sora = four
    play(*four)
    User.objects.filter(pk=mina.pk).update(is_active=False)
    monkeypatch.setattr(leaderboard, "LISTED", 1)
    asked = {"by": "gold", "this_week": False, "viewer_id": sora.pk}
    for among, own_rank in ((None, 3), ([mina.pk, joon.pk, sora.pk], 2)):
        ranking = leaderboard.ranking(**asked, among=among)
        assert (names(ranking), ranking.own.rank) == ([(1, "joon")], own_rank)


def test_the_upgrade_gives_past_months_the_standings_that_play_would_have(mina, joon, clock):
    for days_later in (0, 1, 20):
        clock.advance(days_later * DAY)
        for winner, loser in [(mina, joon)] * 6 + [(None, mina)]:
            play(winner, loser)
    figures = Standing.objects.order_by("user", "period").values(
        "period", "matches", "wins", "gold", "rating", "rated_matches"
    )
    as_played = list(figures.all())
    migration = import_module("economy.migrations.0004_past_seasons")
    editor = connection.schema_editor()
    migration.remove_months(apps, editor)
    assert len(as_played) - figures.count() == 4
    migration.add_months(apps, editor)
    assert list(figures.all()) == as_played
