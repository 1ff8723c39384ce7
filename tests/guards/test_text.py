"""What people type stays text, wherever it comes back."""

import re

import pytest
from channels.db import database_sync_to_async as in_db
from django.urls import reverse
from django.utils.html import escape

from accounts.models import User
from bench.harness import tables
from economy.ledger import books
from gameplay.matches import store
from tests.accounts.steps import moderate, report
from tests.guards.routes import ROUTES, Requests
from tests.guards.scene import Scene
from tests.rooms.scenes import feed_of, order, start
from tests.sockets import socket_to

MARKUP = "z\"z'z<zz>%s{0}{{z}}"
RAW = ('z"z', "z'z", "<zz>")


@pytest.fixture
def scene(db, clock):
    """Markup in the guest's name, in chat and in a ledger line, and in the names that no form would take."""
    scene = Scene(roommate_name=MARKUP)
    for user in (scene.owner, scene.friend, scene.bot):
        User.objects.filter(pk=user.pk).update(username=f"{MARKUP}{user.pk}")
    books.correct(user=scene.owner, amount=1, reason=MARKUP, key="test")
    assert order(scene.roommate, scene.room, "say", text=MARKUP) is None
    assert order(scene.owner, scene.room, "invite", friend=scene.friend.pk) is None
    return scene


def shows_it_as_text(html):
    """Fails if any of it got through as markup."""
    assert not [html[max(0, html.find(raw) - 80) :][:160] for raw in RAW if raw in html]
    return escape(MARKUP) in html


def test_on_every_page(scene):
    scene.appoint_operator()
    good, table = Requests(scene), start(scene.room).get_absolute_url()
    asked = [("owner", good.path(name), route.fields) for name, route in ROUTES.items() if route.get]
    asked += [("owner", table, ""), ("roommate", "/settings/", ""), ("roommate", "/", "")]
    asked += [("friend", "/invitations/", fields) for fields in ("", "table")]
    asked += [("visitor", good.path("room"), ""), ("operator", reverse("admin:accounts_user_changelist"), "")]
    showing = set()
    for person, path, fields in asked:
        response = scene.ask(person, "get", path, dict.fromkeys(fields.split(), MARKUP))
        assert response.status_code < 500, path
        if response["Content-Type"].startswith("text/html") and shows_it_as_text(response.body):
            showing.add(path)
    assert showing >= {table, "/invitations/", *map(good.path, ("room", "match", "friends", "gold"))}


def test_a_name_that_runs_right_to_left_is_set_apart_on_every_page(db, clock):
    scene = Scene(roommate_name="שרה")
    for user in (scene.owner, scene.friend, scene.bot):
        User.objects.filter(pk=user.pk).update(username=f"שרה{user.pk}")
    assert order(scene.roommate, scene.room, "say", text="hello") is None
    assert order(scene.owner, scene.room, "invite", friend=scene.friend.pk) is None
    good = Requests(scene)
    paths = [good.path(name, username=f"שרה{scene.owner.pk}") for name, route in ROUTES.items() if route.get]
    answers = [scene.ask(person, "get", path) for path in paths for person in ("owner", "roommate", "friend")]
    pages = "".join(each.body for each in answers if each["Content-Type"].startswith("text/html"))

    before = re.findall(r"(.{0,80})שרה", pages)
    assert len(before) > 50
    assert {each for each in before if not re.search(r'(\u2068|<bdi[^>]*>|=")$', each)} == set()


def test_on_the_moderators_pages_and_in_what_the_player_is_told(scene):
    scene.appoint_operator()
    subject, good = scene.roommate, Requests(scene)
    report(scene.owner, subject, "message", scene.room.chat_messages.get().pk, note=MARKUP)
    for name in ("moderation_queue", "moderation_person", "room_close", "report"):
        assert shows_it_as_text(scene.ask("operator", "get", good.path(name, user_id=subject.pk)).body), name
    for do, page in (("mute", "account_notices"), ("suspend", "account_inactive")):
        moderate(scene.operator, subject, do, reason=MARKUP)
        assert shows_it_as_text(scene.ask("roommate", "get", reverse(page)).body), page
    assert shows_it_as_text(scene.ask("operator", "get", reverse("moderation_log")).body)


def test_in_a_form_that_comes_back(scene):
    good = Requests(scene)
    for name in ("account_signup", "account_login", "room_join"):
        response = scene.ask("visitor", "post", good.path(name), dict.fromkeys(good.fields(name), MARKUP))
        assert shows_it_as_text(response.body), name


@pytest.mark.django_db(transaction=True)
async def test_on_the_sockets_all_through_a_match(scene):
    async with socket_to(feed_of(scene.room), scene.owner) as room:
        assert shows_it_as_text(await room.receive_from(10))
    match = await in_db(scene.deal)()
    async with socket_to(f"/ws/matches/{match.pk}/", scene.owner) as table:
        await table.receive_from(10)
        await in_db(tables.play_to_the_end)(match)
        updates = (await in_db(store.load)(match.pk)).version
        assert shows_it_as_text("".join([await table.receive_from(10) for _ in range(updates)]))
