"""Confirming an address, and resetting a password by it."""

import re

import pytest
from django.core import mail
from django.test import Client

from accounts import limits
from accounts.models import User
from bench.harness.people import client_of, exported, guest, member
from bench.harness.visitor import PASSWORD
from tests.accounts.steps import link_in, log_in, logged_in, sign_up, with_address

pytestmark = pytest.mark.django_db

NEW = {"password1": "eight-skip-cards", "password2": "eight-skip-cards"}
ADDRESS, OTHER = "mina@example.com", "nina@example.com"


@pytest.fixture(autouse=True)
def _mail(settings, clock):
    settings.EMAIL_URL = "memorymail://"


def ask_for_reset(email=ADDRESS):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def can_reset(email):
    before = len(mail.outbox)
    ask_for_reset(email)
    return len(mail.outbox) > before


def change(client, email):
    return client.post("/settings/email/", {"email": email, "password": PASSWORD}, follow=True)


def by_sign_up(operator):
    sign_up(Client(), "mina", email=OTHER)


def in_settings(operator):
    change(client_of(member("mina")), OTHER.upper())


def by_staff(operator):
    operator.post(f"/admin/accounts/user/{member('mina').pk}/change/", {"email": OTHER})


def as_staff_add_them(operator):
    operator.post("/admin/accounts/user/add/", {"username": "mina", "email": OTHER} | NEW)


def by_the_command(operator):
    client_of(User.objects.create_superuser("mina", OTHER, PASSWORD)).post("/settings/email/resend/")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("give", [by_sign_up, in_settings, by_staff, as_staff_add_them, by_the_command])
def test_only_the_accounts_own_log_in_confirms_a_new_address(give, operator, jun):
    give(operator)
    [letter], mina = mail.outbox, User.objects.named("mina").get()
    assert letter.to == [OTHER]
    for reader in (Client(), client_of(jun), client_of(guest("Bo"))):
        before = logged_in(reader)
        reader.get(link_in(letter))
        reader.post(link_in(letter))
        assert logged_in(reader) == before
    assert not can_reset(OTHER)
    assert exported(mina)["account"]["unconfirmed_email"] == OTHER

    assert OTHER in (owner := client_of(mina)).get(link_in(letter)).text
    assert not can_reset(OTHER)
    assert "is confirmed" in owner.post(link_in(letter), follow=True).text
    assert can_reset(OTHER)


def test_the_link_leads_through_the_log_in_on_a_private_site(client, settings):
    by_sign_up(None)
    settings.UNO_PRIVATE, link = True, link_in(mail.outbox[0])
    assert log_in(client, "mina", path=client.get(link).url).url == link


def test_a_stored_address_works_until_a_new_one_is_confirmed(mina):
    client = client_of(with_address(mina))
    assert can_reset(ADDRESS)
    change(client, "typo@example.com")
    change(client, OTHER)
    first, second = map(link_in, mail.outbox[1:])
    client.post(first)
    assert (can_reset(ADDRESS), can_reset("typo@example.com")) == (True, False)
    reset = link_in(mail.outbox[-1])
    client.post(second)
    assert (can_reset(ADDRESS), can_reset(OTHER)) == (False, True)
    assert Client().get(reset).context["token_fail"]


def test_an_address_that_was_given_up_gets_the_same_page_and_no_mail(mina):
    with_address(mina)
    first = ask_for_reset()
    change(client_of(mina), "")
    assert ask_for_reset().redirect_chain == first.redirect_chain
    assert len(mail.outbox) == 1


def test_the_link_sets_a_new_password_once_and_lifts_the_lock(client, mina):
    for _ in range(limits.WRONG_PASSWORDS.count):
        log_in(client, "mina", "guess")
    with_address(mina)
    ask_for_reset()
    link = link_in(mail.outbox[0])
    assert client.post(client.get(link).url, NEW, follow=True).status_code == 200
    log_in(client, "mina", NEW["password1"])
    assert logged_in(client) == mina
    assert Client().get(link).context["token_fail"]


def test_a_reset_logs_out_nobody_else_who_is_in_that_browser(mina, jun):
    with_address(mina)
    for other in (guest("Bo"), jun):
        ask_for_reset()
        client = client_of(other)
        done = client.post(client.get(link_in(mail.outbox[-1])).url, NEW, follow=True)
        assert "Your password is changed" in done.text
        assert logged_in(client) == other


def test_links_carry_the_public_address(settings, mina):
    settings.UNO_PUBLIC_URL = "https://uno.example"
    change(client_of(with_address(mina)), OTHER)
    ask_for_reset()
    assert "https://uno.example/settings/email/confirm/" in mail.outbox[0].body
    assert "https://uno.example/accounts/password/reset/key/" in mail.outbox[1].body


def test_twenty_accounts_on_one_address_get_five_mails_with_a_link_for_each():
    for number in range(20):
        User.objects.create_user(f"pupil{number}", ADDRESS)
    for address in (ADDRESS, "nobody@example.com"):
        assert [ask_for_reset(address).status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(mail.outbox) == 5
    assert len(set(re.findall(r"http://\S+", mail.outbox[0].body))) == 20


def test_every_kind_of_mail_counts_and_a_sign_up_over_the_limit_still_goes_through(mina, clock):
    with_address(mina)
    ask_for_reset()
    for number in range(6):
        sign_up(pupil := Client(), f"pupil{number}", email=f"mina+{number}@example.com")
    assert len(mail.outbox) == limits.MAILS.count
    assert "Settings can send the link again" in pupil.get("/settings/").text
    clock.advance(limits.MAILS.seconds)
    pupil.post("/settings/email/resend/")
    assert mail.outbox[-1].to == ["mina+5@example.com"]


def test_one_member_cannot_write_to_many_strangers(mina):
    client = client_of(mina)
    for number in range(limits.CONFIRMATIONS.count + 1):
        change(client, f"stranger{number}@example.com")
    assert len(mail.outbox) == limits.CONFIRMATIONS.count


def test_a_mail_server_that_is_down_is_admitted_and_stops_no_sign_up(client, jun, monkeypatch):
    def fail(message):
        raise ConnectionRefusedError

    monkeypatch.setattr(mail.EmailMessage, "send", fail)
    with_address(jun)
    assert "could not send" in ask_for_reset().text
    assert "could not send" in client.get(sign_up(client, "mina", email=OTHER).url).text
    assert logged_in(client)


def test_a_site_with_no_mail_asks_for_no_address_and_trusts_none_once_it_has_mail(client, settings, mina):
    settings.EMAIL_URL = ""
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert "/settings/email/" not in client_of(mina).get("/settings/").text
    assert "cannot be confirmed yet" in change(client_of(mina), OTHER).text
    for response in (ask_for_reset(), client.get("/accounts/password/reset/done/")):
        assert "cannot send e-mail. Ask the operator" in response.text
    settings.EMAIL_URL = "memorymail://"
    ask_for_reset(OTHER)
    assert not mail.outbox
