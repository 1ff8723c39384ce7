"""Nobody turns an open log-in into a lasting one, and whoever the provider removes is soon out."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import mail
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.auth import credentials
from accounts.entrance import bot_accounts
from accounts.models import User
from accounts.sso import vouching
from bench.harness import tables
from bench.harness.people import client_of
from bench.harness.visitor import PASSWORD
from core.sessions import SessionStore
from gameplay.matches import wrap_up
from rooms.models.tickets import QueueTicket
from tests.accounts.sso.steps import START, come_by, come_by_provider, join
from tests.accounts.steps import link_in, log_in, logged_in, with_address

pytestmark = [
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
    pytest.mark.usefixtures("openid", "wechat_and_kakao", "clock"),
]

CONNECT, DROP = "/accounts/sso/kakao/connect/", "/accounts/sso/sso/disconnect/"
NEW = {"password1": "eight-skip-cards", "password2": "eight-skip-cards"}


@pytest.fixture
def admitted(client, set_up):
    set_up(UNO_OIDC_ADMITS="true")
    join(client)
    return logged_in(client)


def let_pass(**span):
    for session in map(SessionStore, Session.objects.values_list("pk", flat=True)):
        if "_session_expiry" in session:
            session.set_expiry(session.get_expiry_date() - timedelta(**span))
            Session.objects.filter(pk=session.session_key).update(
                session_data=session.encode(dict(session.items()))
            )
    Session.objects.update(expire_date=F("expire_date") - timedelta(**span))
    SocialAccount.objects.update(last_login=F("last_login") - timedelta(**span))


def hours_left(client):
    end = Session.objects.get(pk=client.session.session_key).expire_date
    return round((end - timezone.now()) / timedelta(hours=1))


def test_a_log_in_by_openid_is_short_however_much_it_is_used(client, admitted):
    come_by_provider(again := Client())
    for browser in (client, again):
        assert browser.cookies["sessionid"]["max-age"] == pytest.approx(12 * 3600, abs=60)
        browser.get("/")
        assert hours_left(browser) == 12
    let_pass(hours=12)
    assert (logged_in(client), logged_in(again)) == (None, None)


def test_a_log_in_that_would_end_in_mid_match_ends_before_the_queue_instead(client, admitted):
    come_by(client, "kakao", "connect")
    let_pass(hours=11, minutes=31)
    assert logged_in(client) == admitted
    answer = client.post("/play/", {"mode": "duel"}, follow=True)
    assert (answer.resolver_match.url_name, "Please log in first" in answer.text) == ("account_login", True)
    assert (logged_in(client), QueueTicket.objects.count()) == (None, 0)
    assert "Please log in with Oak ID" in come_by(client, "kakao").text
    come_by_provider(client)
    client.post("/play/", {"mode": "duel"})
    assert QueueTicket.objects.get().user == admitted


def test_a_log_in_outlasts_the_last_match_that_it_may_begin(client, admitted, jun):
    let_pass(hours=11, minutes=29)
    client.post("/gold/gift/")
    match = tables.deal(admitted, jun, mode="duel")
    let_pass(minutes=30)
    client.post(f"/friends/{jun.pk}/", {"do": "request"})
    assert client.get(match.get_absolute_url()).status_code == 200
    tables.play_to_the_end(match)
    wrap_up.sweep()
    assert client.post("/api/rooms/ABCDEFGH/leave/").status_code == 401
    assert logged_in(client) is None


@pytest.mark.parametrize("page", [CONNECT, "/settings/delete/"])
def test_with_no_password_a_lasting_change_needs_a_fresh_log_in(client, admitted, clock, page):
    clock.advance(vouching.FRESH_MINUTES * 60)
    assert "Log in again first" in client.post(page).text
    assert "form-action 'self' https:" in client.get(page)["Content-Security-Policy"]
    assert "prompt=login" in client.post(START).url
    assert "not this account" in come_by_provider(client, answer={"sub": "id-2"}, next=page).text
    assert "Log in again first" in client.post(page).text
    assert come_by_provider(client, next=page).redirect_chain == [(page, 302)]
    assert client.post(page).status_code == 302


@pytest.mark.parametrize(("signup", "admits"), [("open", "true"), ("invite", "false")])
def test_the_admitting_provider_is_neither_dropped_nor_outlasted(
    client, admitted, settings, set_up, signup, admits
):
    settings.UNO_SIGNUP = signup
    set_up(UNO_OIDC_ADMITS=admits)
    assert DROP not in come_by(client, "kakao", "connect").text
    assert client.post(DROP).context["refusal"].reason == "tied_to_provider"
    let_pass(hours=10)
    come_by(phone := Client(), "kakao")
    assert (logged_in(phone), hours_left(phone)) == (admitted, 2)
    let_pass(hours=2)
    assert "Please log in with Oak ID" in come_by(phone, "kakao").text
    assert logged_in(phone) is None


def test_on_an_open_site_a_member_may_change_providers(client):
    join(client)
    come_by(client, "kakao", "connect")
    come_by(phone := Client(), "kakao")
    phone.post(DROP)
    assert (logged_in(client), hours_left(phone)) == (None, 90 * 24)


def test_an_admitted_member_gets_no_password_from_staff_or_by_mail(admitted, operator, settings):
    assert "stays tied" in operator.post(f"/admin/accounts/user/{admitted.pk}/password/", NEW).text
    settings.EMAIL_URL, browser = "memorymail://", Client()
    browser.post("/accounts/password/reset/", {"email": with_address(admitted).email})
    assert browser.post(browser.get(link_in(mail.outbox[0])).url, NEW).status_code == 409
    assert not User.objects.get(pk=admitted.pk).has_usable_password()


def test_an_admitted_members_bots_stop_when_they_have_been_gone_a_month(admitted, jun):
    (bot, token), (_, other) = (
        bot_accounts.create(owner=each, name=f"{each}_aid") for each in (admitted, jun)
    )
    socket = credentials.Login(bot.pk, None, (bot.get_session_auth_hash(), bot.token_hash))
    let_pass(days=vouching.BOT_DAYS - 1)
    assert (credentials.user_for_token(token), credentials.lapsed([socket])) == (bot, set())
    let_pass(days=1)
    assert (credentials.user_for_token(token), credentials.lapsed([socket])) == (None, {socket})
    assert credentials.user_for_token(other)
    come_by_provider(Client())
    assert credentials.user_for_token(token) == bot


def test_disconnecting_ends_that_providers_log_ins_and_no_others(client, jun, published):
    log_in(client, "jun")
    for provider in ("kakao", "weixin"):
        come_by(client, provider, "connect", password=PASSWORD)
    come_by(here := Client(), "kakao")
    come_by(there := Client(), "kakao")
    come_by(by_wechat := Client(), "weixin")
    published.clear()
    assert "Kakao is disconnected" in here.post("/accounts/sso/kakao/disconnect/", follow=True).text
    assert [logged_in(each) for each in (here, there, by_wechat, client)] == [None, None, jun, jun]
    assert (f"login.{jun.pk}", {}) in published


@pytest.fixture
def stored(db):
    """A member as 1.1.0 stored one whom the provider made."""
    SocialAccount.objects.create(user=(user := User.objects.create_user("nina")), provider="sso", uid="id-1")
    return user


def test_the_upgrade_ties_stored_accounts_and_log_ins_to_their_providers(stored, jun, issuer, set_up):
    SocialAccount.objects.create(user=jun, provider="kakao", uid="4242")
    newcomer, by_password, by_kakao = client_of(stored), client_of(jun), client_of(jun)
    session = by_kakao.session
    session["account_authentication_methods"] = [{"method": "socialaccount", "provider": "kakao"}]
    session.save()
    migration = import_module("accounts.migrations.0011_stored_provider_logins").Migration
    for operation in migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))

    newcomer.get("/")
    assert (logged_in(newcomer), hours_left(newcomer), hours_left(by_kakao)) == (stored, 12, 90 * 24)
    by_password.post("/accounts/sso/kakao/disconnect/")
    assert (logged_in(by_password), logged_in(by_kakao)) == (jun, None)
    set_up(UNO_OIDC_URL=issuer.replace("localhost", "127.0.0.1"))
    assert "Pick a name" in come_by_provider(Client()).text
    set_up(UNO_OIDC_URL=issuer)
    come_by_provider(again := Client())
    assert logged_in(again) == stored


def test_accounts_that_were_upgraded_with_no_provider_set_belong_to_the_first_that_is_used(
    stored, issuer, set_up
):
    come_by_provider(browser := Client())
    assert logged_in(browser) == stored
    set_up(UNO_OIDC_URL=issuer.replace("localhost", "127.0.0.1"))
    assert "Pick a name" in come_by_provider(Client()).text
