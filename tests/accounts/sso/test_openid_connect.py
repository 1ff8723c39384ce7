"""End to end against oidc-provider-mock, on a port of its own."""

import json
import socket
from io import StringIO

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.club import admission
from accounts.entrance import newcomers
from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, guest
from bench.harness.visitor import PASSWORD
from economy.ledger import books
from tests.accounts.sso.steps import CLAIMS, NAMING, START, come_by_provider, join, way_back
from tests.accounts.steps import logged_in, moderate, sign_up

pytestmark = [pytest.mark.filterwarnings("ignore::DeprecationWarning"), pytest.mark.usefixtures("openid")]


def test_a_newcomer_picks_a_name_and_gets_the_welcome_once(client):
    assert "Continue with Oak ID" in client.get("/accounts/login/").text
    assert 'value="mina"' in come_by_provider(client, next="/rankings/").text
    assert not User.objects.exists()
    for name in ("Club_Admin", "BotPixel", ""):
        assert client.post(NAMING, {"username": name}).context["form"].errors
    assert client.post(NAMING, {"username": "Minnie"}).url == "/rankings/"
    client.post(NAMING, {"username": "Twice"})
    come_by_provider(again := Client())
    user = User.objects.get()
    assert logged_in(client) == logged_in(again) == user
    assert (user.name, user.email, user.has_usable_password()) == ("Minnie", "", False)
    assert books.balance(user) == 500


def test_two_browsers_that_name_one_person_make_one_account(client):
    come_by_provider(other := Client())
    join(client)
    assert other.post(NAMING, {"username": "second"}).status_code == 409
    assert User.objects.count() == 1


def test_a_guest_keeps_their_matches(jun, clock):
    match = tables.play_to_the_end(tables.deal(sora := guest("Sora"), jun))
    join(client := client_of(sora))
    assert (logged_in(client), books.balance(logged_in(client))) == (sora, 500)
    assert client.get(match.get_absolute_url()).status_code == 200


def test_neither_a_matching_address_nor_a_matching_name_joins_two_accounts(client):
    sign_up(Client(), "mina", email=CLAIMS["email"])
    assert join(client).context["form"].errors
    assert logged_in(client) is None
    client.post(NAMING, {"username": "mina2"})
    assert SocialAccount.objects.get().user == logged_in(client) != User.objects.named("mina").get()


def test_the_account_is_downloaded_and_deleted_without_a_password(client):
    join(client)
    assert json.loads(client.get("/settings/download/").getvalue())["single_sign_on"][0]["uid"] == "id-1"
    for page in ("/accounts/password/change/", "/settings/email/"):
        assert client.get(page).status_code == 403
    assert client.post("/accounts/sso/sso/disconnect/").context["refusal"].reason == "last_way_in"
    assert client.post("/settings/delete/").status_code == 302
    assert User.objects.get().is_deleted
    assert not SocialAccount.objects.exists()


def test_a_member_connects_with_their_password_and_nobody_else_can_then(jun, mina):
    connect, client = "/accounts/sso/sso/connect/", client_of(jun)
    assert client.post(connect, {"password": "a-guess"}).context["form"].errors
    assert "You can log in with it" in come_by_provider(client, connect, password=PASSWORD).text
    assert "belongs to another account" in come_by_provider(client_of(mina), connect, password=PASSWORD).text
    come_by_provider(again := Client())
    assert logged_in(again) == SocialAccount.objects.get().user == jun
    client.post("/accounts/sso/sso/disconnect/")
    assert "Pick a name" in come_by_provider(Client()).text


def test_a_first_log_in_obeys_the_sign_up_setting_and_a_later_one_does_not(client, settings):
    settings.UNO_SIGNUP, settings.UNO_PRIVATE = "invite", True
    assert join(client).status_code == 403
    link = admission.invite()
    client.get(link.path)
    assert join(client).status_code == 302
    assert list(link.joined.all()) == [logged_in(client)]
    settings.UNO_SIGNUP = "closed"
    come_by_provider(again := Client())
    assert logged_in(again)
    assert come_by_provider(Client(), answer={"sub": "id-2"}).status_code == 403


def test_a_provider_that_is_trusted_to_admit_opens_a_closed_site(client, settings, set_up):
    settings.UNO_SIGNUP = "closed"
    set_up(UNO_OIDC_ADMITS="true")
    join(client)
    assert logged_in(client).name == "mina"


def test_a_suspended_member_is_told_why(client, moderator):
    join(client)
    moderate(moderator, logged_in(client), "suspend", reason="Insults")
    assert "Insults" in come_by_provider(again := Client()).text
    assert logged_in(again) is None
    come_by_provider(browser := client_of(sora := guest("Sora")), guest=sora.pk)
    assert logged_in(browser) == sora


def test_a_guest_who_has_an_account_is_warned_before_they_leave_the_guest_behind(client):
    join(client)
    browser = client_of(sora := guest("Sora"))
    assert 'name="guest"' not in browser.get("/accounts/signup/").text
    page = come_by_provider(browser, next="/rankings/").text
    assert logged_in(browser) == sora
    assert all(
        each in page for each in ("cannot log in again", f'"guest" value="{sora.pk}"', 'value="/rankings/"')
    )
    come_by_provider(browser, guest=sora.pk)
    assert logged_in(browser) == logged_in(client)


@pytest.mark.parametrize("method", [None, "client_secret_post"])
def test_a_client_that_is_registered_for_one_way_to_send_its_secret(client, issuer, set_up, method):
    asked = {"redirect_uris": ["http://testserver/accounts/oidc/sso/login/callback/"]}
    asked |= {"token_endpoint_auth_method": method} if method else {}
    made = requests.post(f"{issuer}/oauth2/clients", json=asked, timeout=10).json()
    chosen = {"UNO_OIDC_AUTH_METHOD": method} if method else {}
    set_up(UNO_OIDC_CLIENT_ID=made["client_id"], UNO_OIDC_SECRET=made["client_secret"], **chosen)
    join(client)
    assert logged_in(client)


def test_another_issuers_ids_open_no_account_until_the_operator_says_that_it_has_moved(
    client, issuer, set_up
):
    join(client)
    set_up(UNO_OIDC_URL=issuer.replace("localhost", "127.0.0.1"))
    again = Client()
    assert "Pick a name" in come_by_provider(again).text
    with pytest.raises(CommandError, match="No account"):
        call_command("move_provider", "https://mistyped.example")
    call_command("move_provider", f"{issuer}/", stdout=StringIO())
    come_by_provider(again)
    assert logged_in(again) == logged_in(client)


def test_a_way_back_serves_only_the_browser_that_set_out_and_only_once(client):
    join(Client())
    address = way_back(client)
    assert "did not go through" in (other := Client()).get(address, follow=True).text
    assert logged_in(other) is None
    client.get(address)
    assert logged_in(client)
    client.post("/accounts/logout/")
    client.get(address)
    assert logged_in(client) is None


def test_a_name_that_is_not_picked_in_time_needs_the_provider_again(client, clock):
    come_by_provider(client)
    clock.advance(newcomers.PATIENCE_MS / 1000)
    assert client.post(NAMING, {"username": "mina"}).url == "/accounts/login/"


def test_saying_no_at_the_provider_leads_back_to_the_log_in(client):
    assert client.get(way_back(client, answer={"action": "deny"})).url == "/accounts/login/"


def test_a_provider_that_is_away_gets_a_message(client, set_up, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        set_up(UNO_OIDC_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "Oak ID is not answering" in client.post(START).text
    assert "The provider sso failed" in caplog.text
