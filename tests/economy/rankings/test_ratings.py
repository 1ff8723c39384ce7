from datetime import UTC, datetime
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from economy.ledger import books
from economy.models import Result, Standing
from economy.rankings import leaderboard, ratings
from tests.economy.matches import play

skills = st.builds(ratings.Skill, st.floats(10, 40), st.floats(0.5, 5))


def change(match_id, user):
    return Result.objects.get(pot=match_id, wallet=user.pk).rating_change


@given(st.lists(skills, min_size=4, max_size=4), st.permutations([1, 2, 3, 4]))
def test_the_winner_rises_and_the_last_falls_in_any_seat(before, ranks):
    after = ratings.rate(skills=before, ranks=ranks, teams=False)
    first, last = ranks.index(1), ranks.index(4)
    assert after[first].mu > before[first].mu
    assert after[last].mu < before[last].mu


def test_equals_who_share_a_rank_move_alike():
    after = ratings.rate(skills=[ratings.NEWCOMER] * 4, ranks=[2, 4, 1, 2], teams=False)
    assert after[2].rating > after[0].rating == after[3].rating > after[1].rating


@given(st.lists(st.integers(0, 3), min_size=2, max_size=4))
def test_between_equals_a_better_rank_gains_more_whatever_the_ties(points):
    ranks = [1 + sum(other < own for other in points) for own in points]
    after = ratings.rate(skills=[ratings.NEWCOMER] * len(ranks), ranks=ranks, teams=False)
    for (rank, skill), (other_rank, other) in permutations(zip(ranks, after, strict=True), 2):
        assert (skill.rating > other.rating) == (rank < other_rank)


def test_partners_rise_and_fall_together(four):
    match_id = play(*four, teams=True, points=[9, 0, 9, 50], ranks=[2, 1, 2, 1])
    changes = [change(match_id, user) for user in four]
    assert changes[1] == changes[3] == -changes[0] == -changes[2] > 0


def test_a_draw_is_nobodys_win(mina, joon):
    match_id = play(mina, joon, points=[5, 5])
    assert (change(match_id, mina), leaderboard.career(mina).wins, leaderboard.career(mina).matches) == (
        0,
        0,
        1,
    )


def test_leaving_does_not_dodge_a_loss(mina, joon):
    match_id = play(mina, joon, away=[joon])
    assert change(match_id, joon) == -change(match_id, mina) < 0


def test_beating_a_harder_bot_is_worth_more():
    easy, normal, hard = (
        ratings.rate(skills=[ratings.NEWCOMER, ratings.BOTS[level]], ranks=[1, 2], teams=False)[0].mu
        for level in ("easy", "normal", "hard")
    )
    assert easy < normal < hard


def test_only_five_matches_a_day_count_against_the_same_people_but_all_are_paid(four):
    mina, joon, lei, _sora = four
    counted = [change(play(mina, joon), mina) is not None for _ in range(5)]
    assert counted == [True] * 5
    assert change(play(mina, None, joon, None), mina) is None
    assert leaderboard.career(mina).gold == 5 * 24
    assert books.balance(mina) == 500 + 5 * 24 + 23
    assert change(play(mina, joon, lei, None), mina) is not None


def test_every_match_against_bots_alone_counts_with_or_without_a_partner(mina, joon):
    for _ in range(6):
        play(mina, None)
        play(mina, None, joon, None, teams=True)
    assert [leaderboard.career(user).matches for user in (mina, joon)] == [12, 6]


def test_the_limit_is_each_players_own(four):
    mina, joon, lei, _sora = four
    for _ in range(5):
        play(mina, joon)
    match_id = play(mina, joon, lei, None, teams=True)
    assert change(match_id, mina) is None
    assert change(match_id, lei) > 0


def test_the_limit_and_the_week_start_again_at_the_sites_midnight(mina, joon, clock, settings):
    settings.TIME_ZONE = "Asia/Seoul"
    clock.wall_seconds = datetime(2027, 1, 17, 14, 59, tzinfo=UTC).timestamp()
    for _ in range(6):
        play(mina, joon)
    clock.advance(60)
    play(mina, joon)
    wins = dict(Standing.objects.filter(user=mina).values_list("period", "wins"))
    assert wins == {"all": 6, "2027-01": 6, "2027-W02": 5, "2027-W03": 1}
