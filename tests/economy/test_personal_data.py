from accounts import signals
from accounts.models import User
from bench.harness.people import exported, guest
from economy import personal_data
from economy.ledger import books
from economy.rankings import leaderboard
from economy.settlement import receipts
from tests.economy.matches import faults, play


def test_the_download_holds_ones_own_gold_and_ratings(mina, joon):
    match_id = play(mina, joon)
    gold = (sections := exported(mina))["gold"]
    assert gold["balance"] == 524
    assert [line["amount"] for line in gold["history"]] == [500, -18, 36, 6]
    assert [rated["match"] for rated in sections["ratings"]] == [match_id]
    assert [row["wins"] for row in sections["rankings"]] == [1, 1, 1]


def test_a_guest_has_goals_to_download_and_erase_but_no_gold(db):
    visitor = guest("visitor")
    personal_data.erase(user=visitor)
    assert personal_data.export(visitor).keys() == {"deeds", "achievements", "progress", "looks"}


def test_deleting_leaves_the_rankings_and_keeps_the_books_and_other_results(mina, joon):
    match_id = play(mina, joon)
    before = receipts.receipt(match_id=match_id, user_id=joon.pk)
    signals.deleting.send(User, user=mina)
    assert (books.balance(mina), leaderboard.career(mina), faults()) == (0, None, [])
    assert receipts.receipt(match_id=match_id, user_id=joon.pk) == before
