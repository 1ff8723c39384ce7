from dataclasses import replace

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils.html import strip_tags

from bench.harness.people import client_of, exported, member
from bench.harness.tables import deal, rig, send
from core.refusals import Refusal
from economy.ledger import books
from gameplay import careers, engine, personal_data
from gameplay.matches import ending, store


def win(winner, loser, mode="duel"):
    match = rig(deal(winner, loser, mode=mode), "red-1", "red-2")
    send(match, 0, "play", "red-1")
    return match


def test_a_profile_counts_public_matches_and_the_record_between_two_counts_all(pair):
    mina, jun = pair
    public = [win(mina, jun), win(jun, mina)]
    room = win(mina, jun, mode="room")
    win(mina, member("ren"), mode="room")
    assert careers.in_all(careers.by_mode(mina)) == (2, 1, 0, 0, 0)
    assert careers.head_to_head(mina, jun) == (2, 1, 0)
    assert [each.seat.match for each in careers.recent(jun, private_too=False)] == public[::-1]
    assert careers.recent(jun, private_too=True)[0].seat.match == room


def test_a_profile_splits_its_record_by_mode(pair, client):
    mina, jun = pair
    for winner, loser in (pair, pair, pair[::-1]):
        win(winner, loser)
    classic = rig(deal(mina, jun, "easy", "easy", mode="classic"), "red-1", "red-2", "red-3", "red-4")
    send(classic, 0, "play", "red-1")
    table = client.get(reverse("profile", args=[mina.username])).text.partition('id="by-mode"')[2]
    rows = strip_tags(table.partition("<tbody>")[2].partition("</tbody>")[0])
    assert " ".join(rows.split()) == "Classic 1 1 100% 2v2 0 0 – Duel 3 2 67% Wild 0 0 –"


def test_a_draw_is_no_win_on_a_profile(pair):
    mina, jun = pair
    match = rig(deal(mina, jun, mode="duel"), "red-1", "blue-1")
    snapshot = store.load(match.pk)
    with transaction.atomic():
        ending.finish(replace(snapshot, game=engine.abandon(snapshot.game, 0).game))
    assert list(match.seats.values_list("rank", flat=True)) == [1, 1]
    assert careers.in_all(careers.by_mode(mina))[:2] == careers.in_all(careers.by_mode(jun))[:2] == (1, 0)


def test_every_other_page_links_back_to_a_live_match(duel, pair):
    for page in ("/", "/rules/", "/gold/", reverse("live_match_link")):
        assert "Back to the table" in client_of(pair[0]).get(page).text
    assert "Back to the table" not in client_of(member("ren")).get("/").text


def test_an_account_cannot_be_deleted_during_its_match(duel, pair):
    with pytest.raises(Refusal):
        personal_data.erase(user=pair[0])
    assert [each["status"] for each in exported(pair[0])["matches"]] == ["live"]


def test_the_operator_voids_a_match_after_confirming_and_sees_no_secret(duel, pair, admin_client):
    page = admin_client.get(reverse("admin:gameplay_match_change", args=[duel.pk])).text
    assert duel.seed_hash in page
    assert store.load(duel.pk).game.seed.hex() not in page
    assert "red-1" not in page
    order = {"action": "void", "_selected_action": duel.pk}
    admin_client.post(reverse("admin:gameplay_match_changelist"), order)
    assert books.balance(pair[0]) == 482
    admin_client.post(reverse("admin:gameplay_match_changelist"), order | {"confirmed": "yes"})
    assert books.balance(pair[0]) == 500
