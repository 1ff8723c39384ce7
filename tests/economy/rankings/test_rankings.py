from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.social import friends
from bench.harness.people import client_of, guest, member
from economy.ledger import books
from economy.models import Standing
from economy.rankings import leaderboard
from economy.rewards import gifts
from tests.economy.matches import faults, place_everyone, play
from tests.economy.queries import own_queries

WEEK = 7 * 86400


def listed(client, **query):
    ranking = client.get("/rankings/", query).context["ranking"]
    return [(row.rank, row.standing.user.name, row.value) for row in ranking.top]


def test_ties_share_a_rank_and_bots_are_not_listed(four, client):
    mina, joon, lei, sora = four
    for winner in (joon, joon, lei, mina):
        play(winner, None)
    play(None, sora)
    place_everyone()
    assert listed(client, by="wins") == [(1, "joon", 2), (2, "mina", 1), (2, "lei", 1), (4, "sora", 0)]
    assert [row[:2] for row in listed(client)] == [(1, "joon"), (2, "mina"), (2, "lei"), (4, "sora")]


def test_gold_is_what_public_matches_paid_less_their_entries(mina, joon, client):
    gifts.claim_gift(user=joon)
    play(joon, mina, public=False)
    play(mina, joon)
    assert listed(client, by="gold") == [(1, "mina", 24), (2, "joon", -18)]


def test_gold_won_is_the_real_gold_at_any_stake(mina, client):
    play(None, mina)
    play(mina, None, stake=90)
    for period in ("all", "week"):
        assert listed(client, by="gold", period=period) == [(1, "mina", -18 + 96)]
    assert (books.balance(mina), faults()) == (500 - 18 + 96, [])
    Standing.objects.update(gold=6)
    assert faults() == [f"User {mina.pk} is ranked with 6 gold won, but the ledger gives 78."]


def test_the_upgrade_counts_the_real_gold_of_past_matches(mina, joon, clock):
    for days_later in (0, 5, 20):
        clock.advance(days_later * 86400)
        for winner, loser in [(mina, joon), (joon, mina)] * 3:
            play(winner, loser, stake=90)
        play(joon, None)
    figures = Standing.objects.order_by("user", "period").values()
    as_played = list(figures.all())
    Standing.objects.update(gold=5)
    import_module("economy.migrations.0007_real_gold_won").count_real_gold(apps, connection.schema_editor())
    assert (list(figures.all()), faults()) == (as_played, [])


def test_this_week_forgets_the_last(mina, joon, client, clock):
    play(mina, joon)
    clock.advance(WEEK)
    assert listed(client, period="week") == []
    play(joon, None)
    assert listed(client, by="gold", period="week") == [(1, "joon", 24)]
    assert listed(client, by="gold") == [(1, "mina", 24), (2, "joon", 6)]


def test_friends_are_ranked_among_themselves(four):
    mina, joon, lei, sora = four
    play(*four)
    friends.request(user=sora, other=joon)
    friends.accept(user=joon, other=sora)
    friends.request(user=sora, other=mina)
    assert listed(client_of(sora), by="gold", among="friends") == [(1, "joon", 6), (2, "sora", -18)]
    assert listed(client_of(lei), by="gold", among="friends") == [(1, "lei", -5)]


def test_your_own_row_is_shown_with_its_rank_however_far_down(four, monkeypatch):
    monkeypatch.setattr(leaderboard, "LISTED", 2)
    play(*four)
    place_everyone()
    for measure, rank in (("rating", 4), ("gold", 4), ("wins", 2)):
        response = client_of(four[3]).get("/rankings/", {"by": measure})
        own_row = response.text.partition("<tfoot>")[2].partition("</tfoot>")[0]
        assert f">{rank}</span>" in own_row
        assert "sora" in own_row


def test_your_own_row_is_shown_below_your_best_friends_too(four, monkeypatch):
    monkeypatch.setattr(leaderboard, "LISTED", 1)
    play(*four)
    among = [user.pk for user in four[1:]]
    ranking = leaderboard.ranking(by="gold", this_week=True, viewer_id=four[3].pk, among=among)
    assert [(row.rank, row.value) for row in (*ranking.top, ranking.own)] == [(1, 6), (3, -18)]


def test_someone_who_has_not_played_is_told_how_to_get_a_rank(mina):
    assert "Finish a quick match" in client_of(mina).get("/rankings/?by=wins").text


def test_guests_and_visitors_can_look_but_have_no_row_and_no_friends(mina, client):
    play(mina, None)
    for viewer in (client, client_of(guest("visitor"))):
        assert "<tfoot>" not in viewer.get("/rankings/").text
        assert "With an account" in viewer.get("/rankings/?among=friends").text


@pytest.mark.parametrize("query", ["by=password", "period=%00", "among=%ED%A0%80", "by=user__password"])
def test_an_unknown_ranking_gets_a_message(db, client, query):
    response = client.get(f"/rankings/?{query}")
    assert response.status_code == 400
    assert "no such ranking" in response.text


def test_a_ranking_takes_four_queries_at_most(mina):
    for number in range(leaderboard.LISTED + 1):
        play(member(f"player{number}"), mina)
    place_everyone()
    client = client_of(mina)
    for query in ("by=rating", "by=gold&period=week", "by=wins"):
        with own_queries(4):
            client.get(f"/rankings/?{query}")
    with own_queries(3):
        client.get("/rankings/?among=friends")
