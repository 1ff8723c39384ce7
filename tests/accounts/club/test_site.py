"""The club's name, contact, rules and announcement."""

import pytest
from channels.db import database_sync_to_async as in_db
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertInHTML

from accounts.club import announcements
from bench.harness.people import client_of
from core import clock as site_clock
from tests.accounts.steps import set_club, sign_up
from tests.rooms.scenes import open_room
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db

MARKUP = '<i id="x">'


def test_what_the_operator_types_is_shown_as_text(operator, client, django_capture_on_commit_callbacks):
    typed = {name: f"{MARKUP}{name}" for name in ("name", "contact", "rules", "announcement")}
    with django_capture_on_commit_callbacks(execute=True):
        assert operator.post("/admin/accounts/club/", typed).status_code == 302
    page = client.get("/club/").text
    assert MARKUP not in page
    assert all(f"&lt;i id=&quot;x&quot;&gt;{name}" in page for name in typed)
    assert "&gt;name</title>" in page
    assert "/club/" in client.get("/accounts/signup/").text


def test_a_site_that_says_nothing_of_itself_links_to_no_empty_page(client):
    page = client.get("/").text
    assert "Together Uno</title>" in page
    assert "/club/" not in page


def test_mail_and_previews_carry_the_clubs_name(client, settings, mailoutbox, mina):
    settings.EMAIL_URL = "memorymail://"
    set_club(name="Tom & Ada’s")
    assert 'og:site_name" content="Tom &amp; Ada’s"' in client.get(open_room(mina).get_absolute_url()).text
    sign_up(client, "jun", email="jun@example.com")
    client.post("/accounts/password/reset/", {"email": "jun@example.com"})
    assert mailoutbox[0].subject.startswith("[Tom & Ada’s] ")
    assert mailoutbox[0].body.endswith("Tom & Ada’s")


def test_the_installed_app_has_the_clubs_name_on_a_private_site_too(client, settings):
    assertInHTML('<link rel="manifest" href="/static/manifest.json">', client.get("/rules/").text)
    settings.UNO_PRIVATE = True
    set_club(name='"Oak" Street')
    assertInHTML('<link rel="manifest" href="/club/manifest.json">', client.get("/rules/").text)
    fields = client.get("/club/manifest.json").json()
    assert fields["name"] == fields["short_name"] == '"Oak" Street'
    assert fields["start_url"] == fields["scope"] == "/"
    assert fields["icons"][0]["src"] == "/static/art/icon-192.png"


def test_neither_the_club_nor_moderation_costs_a_page_a_query(mina, settings):
    settings.UNO_PRIVATE = True
    set_club(name="Oak Street", announcement="Finals on Friday")
    client = client_of(mina)
    with CaptureQueriesContext(connection) as asked:
        assert "Finals on Friday" in client.get("/").text
    for table in ("accounts_club", "accounts_act", "accounts_report", "socialaccount"):
        assert not any(table in query["sql"] for query in asked)


@pytest.mark.django_db(transaction=True)
async def test_an_announcement_reaches_open_pages_and_those_made_before_it(mina, clock):
    made = site_clock.now_ms()
    news = {"event": "announcement", "text": "Finals on Friday", "maintenance": False}
    async with socket_to(f"/ws/site/?news={made}", mina) as socket:
        await socket.send_json_to({"do": "ping"})
        assert "pong" in await socket.receive_from(10)
        await in_db(set_club)(announcement=news["text"])
        await announcements.follow()
        assert await socket.receive_json_from(10) == news
        await announcements.follow()
        assert await socket.receive_nothing()
    async with socket_to(f"/ws/site/?news={made}", mina) as socket:
        assert await socket.receive_json_from(10) == news
