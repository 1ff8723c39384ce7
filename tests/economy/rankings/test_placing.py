"""Being placed, and what a match among those who are not can do to a rating."""

import pytest

from bench.harness.people import client_of
from economy.models import Standing
from economy.rankings import leaderboard, ratings
from tests.economy.matches import play
from tests.economy.test_fragments import payout, rating_news
from tests.rooms.scenes import befriend

DAY = 86400


def start_at(user, rating, matches=1):
    mu = 25 + (rating - ratings.FIRST_RATING) / ratings.POINTS_PER_MU
    figures = {"rating": rating, "mu": mu, "sigma": 4, "matches": matches, "rated_matches": matches}
    Standing.objects.create(user=user, period=Standing.ALL_TIME, **figures)


def rating_of(user):
    return leaderboard.career(user).rating


def test_ten_duels_against_two_new_accounts_give_silver(four):
    mina, joon, lei, _sora = four
    for loser in [joon, lei] * 5:
        play(mina, loser)
    assert rating_of(mina) == 1049
    assert "<h1>Silver League" in client_of(mina).get("/rankings/").text


def test_newcomers_cannot_raise_a_rating_that_is_past_the_cap_but_can_lower_it(mina, joon):
    start_at(mina, 1200, matches=30)
    play(mina, joon)
    assert rating_of(mina) == 1200
    play(joon, mina)
    assert 1049 < rating_of(mina) < 1200


@pytest.mark.parametrize(("matches", "passes"), [(9, False), (10, True)])
def test_an_opponent_must_have_been_placed_before_the_match(mina, joon, matches, passes):
    start_at(mina, 1049)
    start_at(joon, 1000, matches)
    play(mina, joon)
    assert (rating_of(mina) > 1049) == passes


def test_one_bot_among_the_opponents_lifts_the_cap_but_no_partner_does(four):
    mina, joon, lei, sora = four
    start_at(mina, 1049)
    start_at(sora, 1000, matches=10)
    for partner in (None, sora):
        play(mina, joon, partner, lei, teams=True)
    assert rating_of(mina) == 1049
    play(mina, joon, lei, None)
    assert rating_of(mina) > 1049


def test_until_the_tenth_match_there_is_no_league_and_no_rank_by_rating(mina, joon, clock):
    befriend(mina, joon)
    own, friend = client_of(mina), client_of(joon)

    def ranked():
        asked = [(period, among) for period in ("all", "week") for among in ("everyone", "friends")]
        pages = [friend.get("/rankings/", {"period": period, "among": among}) for period, among in asked]
        lists = [page.context["ranking"] for page in pages] + [friend.get("/rankings/").context["friends"]]
        return {row.standing.user.name if row else None for each in lists for row in each.top or [None]}

    for _match in range(9):
        ninth = play(mina, None)
        clock.advance(DAY)
    for path in ("/", "/players/mina/", "/rankings/", "/rankings/?by=rating"):
        page = own.get(path).text.partition("<h2>Leagues")[0]
        assert "1 more quick match until a league and a rank" in page
        assert " League" not in page
    assert ranked() == {None}
    assert own.get("/rankings/?by=wins").context["ranking"].own.rank == 1

    tenth, eleventh = play(mina, None), play(mina, None)
    assert ranked() == {"mina"}
    assert own.get("/rankings/").context["league"].own.rank == 1
    for path in ("/", "/players/mina/", "/rankings/"):
        assert "Diamond League" in own.get(path).text.partition("<h2>Leagues")[0]
    assert "League" not in payout(mina, ninth)
    assert ["You are placed in the" in rating_news(mina, match) for match in (tenth, eleventh)] == [
        True,
        False,
    ]
