import pytest

from accounts.models import User
from bench.harness.people import client_of, member
from economy.ledger import books
from economy.models import Transfer
from tests.economy.matches import faults, play

LEDGER = "/admin/economy/transfer/"


@pytest.fixture
def operator(db):
    user = member("boss")
    User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)
    return client_of(user)


def correct(operator, **changes):
    fields = {"player": "MINA", "amount": 25, "reason": "A match was lost", "token": "abc"} | changes
    return operator.post(f"{LEDGER}add/", fields, follow=True, headers={"Referer": f"{LEDGER}add/"})


def test_a_correction_is_a_new_transfer_with_a_reason_however_often_it_is_sent(operator, mina):
    assert 'name="token"' in operator.get(f"{LEDGER}add/").text
    for _ in range(2):
        assert "was added successfully" in correct(operator).text
    assert Transfer.objects.get(kind="correction").reason == "A match was lost"
    assert (books.balance(mina), faults()) == (525, [])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reason": " "}, "This field is required"),
        ({"reason": "a\0"}, "Null characters"),
        ({"amount": 0}, "needs an amount"),
        ({"amount": -501}, "below zero"),
        ({"amount": 10**30}, "less than or equal"),
        ({"player": "nobody"}, "No player of that name"),
    ],
)
def test_a_bad_correction_gets_a_message_and_moves_nothing(operator, mina, changes, message):
    page = correct(operator, **changes).text
    assert message in page
    assert f'value="{changes.get("player", "MINA")}"' in page
    assert f'value="{changes.get("amount", 25)}"' in page
    assert books.balance(mina) == 500


@pytest.mark.parametrize("model", ["transfer", "wallet", "pot"])
def test_the_books_can_be_read_but_not_changed(operator, mina, model):
    play(mina, None)
    first = operator.get(f"/admin/economy/{model}/").context["cl"].result_list[0]
    page = f"/admin/economy/{model}/{first.pk}"
    assert operator.get(f"{page}/change/").status_code == 200
    assert operator.post(f"{page}/change/", {"amount": 1, "balance": 1}).status_code == 403
    assert operator.post(f"{page}/delete/", {"post": "yes"}).status_code == 403


def test_the_ledger_is_searched_by_name_or_match(operator, mina):
    match_id = play(mina, None)
    terms = ("Mina", match_id, "nobody", "9" * 40)
    assert [operator.get(LEDGER, {"q": term}).context["cl"].result_count for term in terms] == [4, 4, 0, 0]
