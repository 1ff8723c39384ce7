"""Where people land after logging in, out or up, and what they are told on the way."""

import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core import mail
from django.db import connection

from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from bench.harness.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def link_to(page, path):
    return unescape(re.search(f'href="({path}[^"]*)"', page.text)[1])


def test_a_guest_who_signs_up_from_a_result_comes_back_to_it():
    browser = client_of(bo := guest("Bo"))
    result = tables.play_to_the_end(tables.deal(bo, "easy", mode="practice")).get_absolute_url()
    page = browser.get(result)
    assert link_to(page, "/accounts/login/") == "/accounts/login/"
    fields = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}
    assert browser.post(link_to(page, "/accounts/signup/"), fields).url == result


def test_a_guest_is_warned_before_logging_out():
    browser = client_of(guest("Bo"))
    home = browser.get("/")
    assert 'action="/accounts/logout/"' not in home.text
    assert "who cannot log in again" in browser.get(link_to(home, "/accounts/logout/")).text


def test_neither_a_background_request_nor_a_deleted_accounts_page_sets_the_way_back(client):
    poll = client.post("/play/stay/", headers={"hx-request": "true", "referer": "http://testserver/play/"})
    assert poll["HX-Redirect"] == client.get("/settings/delete/").url == "/accounts/login/"
    assert client.get("/gold/").url == "/accounts/login/?next=/gold/"


def test_a_late_answer_to_an_old_cookie_leaves_the_new_one_alone(client):
    client.cookies["sessionid"] = "a" * 32
    assert "sessionid" not in client.get("/").cookies
    client.force_login(member("mina"))
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""


def test_an_address_with_capitals_gets_its_reset_mail(client, settings):
    settings.EMAIL_URL = "smtp://localhost"
    User.objects.create_user("later", "Op.Erator@Example.org", PASSWORD)
    User.objects.filter(pk=member("earlier").pk).update(email="Earlier@example.org")
    migration = import_module("accounts.migrations.0006_lower_case_emails")
    migration.lower(apps, SimpleNamespace(connection=connection))
    for address in ("Op.Erator@Example.org", "Earlier@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    assert len(mail.outbox) == 2


def test_a_spent_reset_link_offers_a_new_one(client, settings):
    settings.EMAIL_URL = "smtp://localhost"
    spent = client.get("/accounts/password/reset/key/1-spent/")
    assert "no longer works" in spent.text and "Bad Token" not in spent.text
    assert "contact us" not in client.get(link_to(spent, "/accounts/password/reset/")).text
