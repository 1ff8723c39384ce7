import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts import personal_data, signals
from accounts.identity import bot_accounts
from accounts.models import User
from bench.harness.people import client_of
from tests.accounts.steps import log_in, logged_in

pytestmark = pytest.mark.django_db

USERS = "/admin/accounts/user/"


@pytest.fixture
def operator(db):
    return client_of(User.objects.create_superuser("root"))


def act(operator, action, user):
    return operator.post(USERS, {"action": action, "_selected_action": [user.pk]}, follow=True)


def test_the_admin_shows_no_part_of_any_hash(operator, mina):
    bot, _ = bot_accounts.create(owner=mina, name="helper")
    pages = [
        operator.get(f"{USERS}{page}") for page in ("?q=mina", f"{mina.pk}/change/", f"{bot.pk}/change/")
    ]
    assert all("mina" in page.text for page in pages)
    for secret in (*mina.password.split("$")[1:], bot.token_hash):
        assert not any(secret[:6] in page.text for page in pages)


def test_a_suspended_user_is_logged_out_and_told_why_until_reinstated(client, operator, mina, listen):
    heard, session = [], client_of(mina)
    listen(signals.suspending, lambda user, **_: heard.append(user))
    act(operator, "suspend", mina)
    assert heard == [mina]
    assert logged_in(session) is None
    assert "This account is suspended" in log_in(client, "mina", follow=True).text
    assert logged_in(client) is None
    act(operator, "reinstate", mina)
    log_in(client, "mina")
    assert logged_in(client) == mina


def test_an_operator_cannot_suspend_themselves(operator):
    assert "cannot suspend yourself" in act(operator, "suspend", logged_in(operator)).text
    assert logged_in(operator)


def test_a_deleted_user_leaves_the_admins_log_and_stays_deleted(operator, mina):
    act(operator, "suspend", mina)
    personal_data.delete_account(user=mina)
    assert LogEntry.objects.get().object_repr == "deleted"
    assert "cannot come back" in act(operator, "reinstate", mina).text


def test_an_operator_sets_a_new_password_or_email(operator, mina, published):
    new = {"password1": "eight-skip-cards", "password2": "eight-skip-cards", "usable_password": "true"}
    assert operator.post(f"{USERS}{mina.pk}/password/", new).status_code == 302
    assert (f"login.{mina.pk}", {}) in published
    assert operator.post(f"{USERS}{mina.pk}/change/", {"email": "mina@example.com"}).status_code == 302
    log_in(client := Client(), "mina", new["password1"])
    assert logged_in(client).email == "mina@example.com"


def test_a_bot_gets_no_password(operator, mina):
    bot, _ = bot_accounts.create(owner=mina, name="helper")
    new = {"password1": "eight-skip-cards", "password2": "eight-skip-cards", "usable_password": "true"}
    assert "Only a member" in operator.post(f"{USERS}{bot.pk}/password/", new).text
