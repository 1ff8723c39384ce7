"""Walks every route and socket. A new one fails here until routes.py says who may use it."""

import re
from urllib.parse import urlsplit

import pytest
from channels.db import database_sync_to_async as in_db
from django.db import OperationalError
from django.test import Client
from django.urls import reverse

from bench.harness.tables import fail
from config.middleware import WITH_A_FORM_TO_A_PROVIDER
from config.routing import socket_urlpatterns
from economy.rankings import leaderboard
from tests.guards.junk import NUL_COOKIE
from tests.guards.routes import LOGIN, OPEN, PARTS, ROUTES, SOCKETS, Requests
from tests.guards.scene import PEOPLE
from tests.sockets import socket_to

ADMIN = [name for name in PARTS if name.startswith("admin:")]
INLINE_CODE = re.compile(
    r"<style|<script(?![^>]* (src=|type=\"application/json))|<[^>]* (style|on\w+|hx-on\S*)="
)


def outcome(response):
    to_login = urlsplit(response.get("Location", "")).path == reverse("account_login")
    return LOGIN if to_login else response.status_code


def is_strict(response):
    policy = dict(rule.strip().partition(" ")[::2] for rule in response["Content-Security-Policy"].split(";"))
    if (
        response.wsgi_request.resolver_match
        and response.resolver_match.view_name in WITH_A_FORM_TO_A_PROVIDER
    ):
        policy["form-action"] = policy["form-action"].removesuffix(" https: http:")
    sources = {source for allowed in policy.values() for source in allowed.split()}
    return (
        policy["default-src"] == policy["form-action"] == "'self'"
        and policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
        and sources <= {"'self'", "'none'", "data:", "ws://testserver"}
        and "script-src" not in policy
        and not INLINE_CODE.search(response.getvalue().decode(errors="replace"))
    )


def test_the_tables_know_every_route_and_socket():
    assert set(PARTS) - set(ADMIN) == set(ROUTES)
    assert {str(each.pattern) for each in socket_urlpatterns} == set(SOCKETS)


def test_each_person_gets_only_their_pages_all_under_the_strict_policy_and_no_get_changes_anything(scene):
    scene.deal()
    good, outcomes = Requests(scene), {}
    for name, route in ROUTES.items():
        people = PEOPLE if route.get else ["owner"]
        responses = [scene.ask(person, "get", good.path(name), good.fields(name)) for person in people]
        # Polling a room keeps its asker present.
        assert name == "api_room" or not any(response.changed for response in responses), name
        assert all(map(is_strict, responses)), name
        assert name == "club_manifest" or all("no-store" in each["Cache-Control"] for each in responses), name
        if route.get or responses[-1].status_code != 405:
            outcomes[name] = tuple(map(outcome, responses))
    assert outcomes == {name: route.get for name, route in ROUTES.items() if route.get}


def test_each_person_may_post_only_where_the_table_says_and_a_refusal_changes_nothing(scene):
    scene.deal()
    good, outcomes = Requests(scene), {}
    for name, route in ROUTES.items():
        people = PEOPLE if route.post else ["owner"]
        responses = [scene.ask(person, "post", good.path(name), good.fields(name)) for person in people]
        for response in responses:
            if outcome(response) == LOGIN or response.status_code >= 400 or not route.post:
                assert not response.changed, name
        if route.post:
            outcomes[name] = tuple(map(outcome, responses))
    assert outcomes == {name: route.post for name, route in ROUTES.items() if route.post}


def test_a_member_of_a_room_is_not_its_host(scene):
    good = Requests(scene)
    for name in (
        "room_start",
        "room_settings",
        "room_add_bot",
        "room_bot_level",
        "room_remove",
        "room_let_back",
        "room_give_seat",
        "room_end_tournament",
        "room_call_time",
        "room_drop",
    ):
        response = scene.ask("roommate", "post", good.path(name), good.fields(name))
        assert (response.status_code, response.changed) == (403, False), name


def test_every_post_needs_the_csrf_token(scene):
    scene.client = Client(enforce_csrf_checks=True)
    good = Requests(scene)
    for name in [*(name for name, route in ROUTES.items() if route.post), "admin:login", "admin:logout"]:
        response = scene.ask("owner", "post", good.path(name), good.values)
        assert (response.templates[0].name, response.changed) == ("403_csrf.html", False), name


def test_the_admin_sends_everyone_but_an_operator_to_its_log_in(scene):
    good = Requests(scene)
    for name in set(ADMIN) - {"admin:login", "admin:logout"}:
        for person in ("visitor", "owner"):
            response = scene.client_for(person).get(good.path(name))
            assert response.get("Location", "").startswith(reverse("admin:login")), name


def test_error_pages_are_under_the_strict_policy_too(scene, monkeypatch):
    client = scene.client_for("visitor")
    responses = [
        client.get("/nowhere/"),
        client.get("/", headers={"host": "elsewhere.example"}),
        client.post("/play/", "", content_type="application/x-www-form-urlencoded; charset=utf-7"),
        client.post("/play/", {"mode": "x" * 2**17}),
        Client(enforce_csrf_checks=True).post("/play/"),
    ]
    for error in (RuntimeError, OperationalError):
        monkeypatch.setattr(leaderboard, "ranking", lambda error=error, **_: fail(error=error))
        responses.append(client.get("/rankings/"))
    assert [(each.status_code, is_strict(each)) for each in responses] == [
        (status, True) for status in (404, 400, 400, 413, 403, 500, 503)
    ]


async def reception(path, user, **headers):
    async with socket_to(path, user, **headers) as socket:
        await socket.send_json_to({"do": "ping"})
        while "pong" not in (event := await socket.receive_output(10)).get("text", ""):
            if event["type"] == "websocket.close":
                return event["code"]
        return OPEN


@pytest.mark.django_db(transaction=True)
async def test_each_person_gets_only_their_sockets_and_only_from_this_site(scene):
    match = await in_db(scene.deal)()
    for pattern, expected in (SOCKETS | {"ws/nowhere/": (4401, 4404, 4404, 4404)}).items():
        path = pattern.replace("<int:match_id>", str(match.pk)).replace("<str:code>", scene.room.code)
        path = f"/{path}?format=json"
        assert tuple([await reception(path, getattr(scene, person)) for person in PEOPLE]) == expected, path
        assert await reception(path, scene.owner, origin="http://testserver:81") == 4403
        assert await reception(path, None, cookie=NUL_COOKIE) == expected[0]
        assert await reception(path, scene.owner, authorization="Bearer uno_a-guess") == expected[0]


def test_back_brings_no_old_page_of_the_admin_either(scene):
    scene.appoint_operator()
    assert "js/fresh.js" in scene.client_for("operator").get("/admin/").text
