import re

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from accounts import personal_data
from accounts.access import api_login
from accounts.auth.credentials import hash_token, user_for_token
from accounts.entrance import bot_accounts
from accounts.models import User
from accounts.moderation import suspension
from bench.harness.people import client_of, guest
from config import urls
from core.refusals import Refusal
from tests.races import race

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
urlpatterns = [path("who/", api_login(lambda request: HttpResponse(request.user.name))), *urls.urlpatterns]

BOTS = "/settings/bots/"


def token_in(response):
    assert "no-store" in response["Cache-Control"]
    return re.search(r"uno_[-\w]{43}", response.text)[0]


def call(token):
    return Client(enforce_csrf_checks=True).post("/who/", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_and_stored_hashed(mina):
    client = client_of(mina)
    token = token_in(client.post(BOTS, {"name": "helper"}))
    bot = mina.bots.get()
    assert (bot.is_bot, bot.avatar, bot.has_usable_password()) == (True, "robot", False)
    assert bot.token_hash == hash_token(token)
    assert token not in client.get(BOTS).text
    assert call(token).text == "helper"


def test_a_new_token_replaces_the_old_and_a_revoked_one_stops(mina, published):
    bot, old = bot_accounts.create(owner=mina, name="helper")
    new = token_in(client_of(mina).post(f"{BOTS}{bot.pk}/token/"))
    assert (call(old).status_code, call(new).status_code) == (401, 200)
    published.clear()
    client_of(mina).post(f"{BOTS}{bot.pk}/revoke/")
    assert call(new).status_code == 401
    assert published == [(f"login.{bot.pk}", {})]


@pytest.mark.parametrize("action", ["token", "revoke", "delete"])
def test_only_its_owner_manages_a_bot(mina, jun, action):
    bot, token = bot_accounts.create(owner=mina, name="helper")
    assert client_of(jun).post(f"{BOTS}{bot.pk}/{action}/").status_code == 404
    assert user_for_token(token) == bot


def test_a_guest_or_a_bad_name_makes_no_bot(mina):
    assert client_of(guest("Jun")).post(BOTS, {"name": "helper"}).status_code == 403
    for name, status in (("", 400), ("a\0", 400), ("Bot_Pixel", 400), ("MINA", 409)):
        assert client_of(mina).post(BOTS, {"name": name}).status_code == status
    assert not User.objects.filter(kind="bot").exists()


@pytest.mark.django_db(transaction=True)
def test_a_member_has_only_a_few_bots_and_deleting_one_makes_room(mina):
    outcomes = race(*(lambda n=n: bot_accounts.create(owner=mina, name=f"helper{n}") for n in range(5)))
    assert sum(isinstance(each, Refusal) for each in outcomes) == 5 - bot_accounts.MOST
    bot = mina.bots.first()
    client_of(mina).post(f"{BOTS}{bot.pk}/delete/")
    assert bot_accounts.create(owner=mina, name=bot.username)[0] != bot


def test_a_bot_stops_with_its_owner(mina):
    bot, token = bot_accounts.create(owner=mina, name="helper")
    suspension.suspend(user=mina)
    with pytest.raises(Refusal):
        suspension.reinstate(user=bot)
    assert call(token).status_code == 401
    suspension.reinstate(user=mina)
    assert call(token).status_code == 200
    personal_data.delete_account(user=mina)
    assert call(token).status_code == 401


def test_a_session_needs_its_csrf_token_and_a_wrong_bearer_does_not_lift_that(mina):
    client = Client(enforce_csrf_checks=True)
    client.force_login(mina)
    assert client.get("/who/").text == "mina"
    assert client.post("/who/").status_code == 403
    assert client.post("/who/", headers={"Authorization": "Bearer wrong"}).status_code == 401
    client.get(BOTS)
    assert client.post("/who/", headers={"X-CSRFToken": client.cookies["csrftoken"].value}).text == "mina"


def test_a_visitor_gets_a_401_in_json(client):
    response = client.get("/who/")
    assert (response.status_code, response.json()["reason"]) == (401, "not_logged_in")
