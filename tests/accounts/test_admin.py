import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts import personal_data, signals
from accounts.entrance import bot_accounts, emails
from accounts.models import User
from bench.harness.people import client_of
from bench.harness.visitor import PASSWORD
from economy.ledger import books
from tests.accounts.steps import appoint, log_in, logged_in

pytestmark = pytest.mark.django_db

USERS = "/admin/accounts/user/"


def act(operator, action, user, **fields):
    typed = fields or {"confirmed": "on", "reason": "Insults", "hours": 24}
    return operator.post(USERS, {"action": action, "_selected_action": [user.pk]} | typed, follow=True)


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


def test_the_admin_suspends_only_with_a_reason_and_a_length(client, operator, mina, clock):
    assert 'name="reason"' in act(operator, "suspend", mina, index=0).text
    assert "reason" in act(operator, "suspend", mina, confirmed="on", hours=24).context["form"].errors
    assert logged_in(client_of(mina))
    act(operator, "suspend", mina)
    page = log_in(client, "mina").text
    assert "Insults" in page and "Jan. 16, 2027" in page


def test_the_admin_acts_on_a_page_of_users_at_most(operator, mina):
    User.objects.bulk_create(User(username=f"pupil{number}") for number in range(101))
    everyone = {"action": "suspend", "_selected_action": mina.pk, "select_across": 1, "index": 0}
    assert "at most 100" in operator.post(f"{USERS}?q=pupil", everyone, follow=True).text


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
    assert emails.latest(logged_in(client)) == "mina@example.com"


def test_a_bot_gets_no_password_and_no_address(operator, mina):
    bot, _ = bot_accounts.create(owner=mina, name="helper")
    new = {"password1": "eight-skip-cards", "password2": "eight-skip-cards", "usable_password": "true"}
    assert "Only a member" in operator.post(f"{USERS}{bot.pk}/password/", new).text
    assert "Only a member" in operator.post(f"{USERS}{bot.pk}/change/", {"email": "bot@example.com"}).text


def add_user(operator, name):
    return operator.post(f"{USERS}add/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def test_staff_add_a_member_to_a_closed_site_and_may_give_a_reserved_name(operator, client, settings):
    settings.UNO_SIGNUP = "closed"
    assert add_user(operator, "Club_Admin").status_code == 302
    log_in(client, "club_admin")
    assert books.balance(logged_in(client)) == 500
    for name in ("CLUB_ADMIN", "BotPixel", "a b"):
        assert "username" in add_user(operator, name).context["adminform"].form.errors


@pytest.mark.parametrize("kept", ["is_staff", "is_superuser"])
def test_the_last_operator_keeps_their_access_and_the_form_its_values(operator, mina, kept):
    page, typed = f"{USERS}{logged_in(operator).pk}/change/", {kept: "on", "email": "root@example.com"}
    response = operator.post(page, typed)
    assert "last operator" in response.text
    assert 'value="root@example.com"' in response.text
    assert (logged_in(operator).is_staff, logged_in(operator).is_superuser) == (True, True)

    appoint(mina, is_staff=True, is_superuser=True, is_active=False)
    assert "last operator" in operator.post(page, typed).text
    appoint(mina, is_active=True)
    assert operator.post(page, typed).status_code == 302
    assert logged_in(operator).is_staff != logged_in(operator).is_superuser


def test_the_last_operator_cannot_delete_their_account(operator):
    assert operator.post("/settings/delete/").context["refusal"].reason == "last_operator"
    assert logged_in(operator)


def test_staff_who_edit_users_can_neither_give_access_nor_take_over_someone_who_has_it(operator, mina, jun):
    appoint(mina, is_staff=True).user_permissions.add(Permission.objects.get(codename="change_user"))
    staff, new = client_of(mina), {"password1": "eight-skip-cards", "password2": "eight-skip-cards"}
    assert staff.post(f"{USERS}{jun.pk}/change/", {"is_superuser": "on", "is_staff": "on"}).status_code == 302
    assert not User.objects.get(pk=jun.pk).is_superuser
    assert staff.post(f"{USERS}{logged_in(operator).pk}/password/", new).status_code == 403


def test_a_bot_cannot_be_made_a_moderator(operator, mina):
    bot, _ = bot_accounts.create(owner=mina, name="helper")
    assert "Only a member" in operator.post(f"{USERS}{bot.pk}/change/", {"is_moderator": "on"}).text
