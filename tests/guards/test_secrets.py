"""What must never be shown, looked for in everything that the site gives out."""

import logging

import pytest
from channels.db import database_sync_to_async as in_db
from django.conf import settings
from django.contrib import admin
from django.urls import reverse

from bench.harness import tables
from bench.harness.visitor import PASSWORD
from config.operating.logs import JsonFormatter, TextFormatter
from gameplay import engine, views
from gameplay.matches import store
from gameplay.models import Match
from tests.guards.routes import PARTS, ROUTES, Requests
from tests.sockets import socket_to

HIDDEN_HAND, DRAW_PILE = "green-8 yellow-reverse", "blue-6"


@pytest.fixture
def live(scene):
    match = scene.deal()
    return tables.rig(match, "red-1 red-2 red-3", HIDDEN_HAND, draw_pile=[DRAW_PILE] * 9)


def secrets_of(scene):
    seed = store.load(scene.live.pk).game.seed
    return [
        *(settings.SECRET_KEY, scene.token, scene.bot.token_hash, PASSWORD, scene.owner.password[-20:]),
        *scene.session_keys.values(),
        *(seed.hex(), repr(seed)[2:-1], *HIDDEN_HAND.split(), DRAW_PILE),
    ]


def leaked(secrets, text):
    return [secret for secret in secrets if secret in text]


def test_no_route_of_a_live_match_shows_a_secret(scene, live):
    good = Requests(scene)
    names = [name for name in ROUTES if "match_id" in PARTS[name]]
    paths = [good.path(name, match_id=live.pk) for name in names]
    paths += [good.path(name) for name in ("account_download", "account_bots", "api_me", "api_room")]
    responses = {path: scene.ask("owner", "get", path) for path in paths}
    secrets = secrets_of(scene)
    for path, response in responses.items():
        assert not leaked(secrets, response.body), path
    assert "red-2" in responses[live.get_absolute_url()].body
    assert [name for name, path in zip(names, paths, strict=False) if responses[path].status_code < 300] == [
        "match"
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("query", ["", "?format=json"])
async def test_no_socket_shows_a_secret_even_as_another_seat_draws(scene, live, query):
    async with socket_to(f"/ws/matches/{live.pk}/{query}", scene.owner) as socket:
        heard = await socket.receive_from(10)
        for move in ((0, "play", "red-1"), (1, "draw")):
            assert await in_db(tables.send)(live, *move) is None
            heard += await socket.receive_from(10)
    assert "red-2" in heard
    assert not leaked(await in_db(secrets_of)(scene), heard)


def test_no_page_of_the_admin_shows_a_secret(scene, live):
    scene.appoint_operator()
    pages = {}
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        rows = (
            [scene.owner, scene.bot] if isinstance(scene.owner, model) else model.objects.order_by("-pk")[:1]
        )
        for path in (
            reverse(f"{name}_changelist"),
            *(reverse(f"{name}_change", args=[row.pk]) for row in rows),
        ):
            pages[path] = scene.ask("operator", "get", path)
    secrets = secrets_of(scene)
    for path, page in pages.items():
        assert (page.status_code, leaked(secrets, page.body)) == (200, []), path
    assert live.seed_hash in pages[reverse("admin:gameplay_match_change", args=[live.pk])].body


def test_an_operator_cannot_guess_at_a_secret_with_a_filter(scene):
    scene.appoint_operator()
    for model, field in (
        ("gameplay_match", "snapshot"),
        ("gameplay_match", "steps__events"),
        ("accounts_user", "password"),
        ("accounts_user", "password_lineage"),
        ("accounts_user", "token_hash"),
        ("economy_wallet", "user__password"),
    ):
        response = scene.ask(
            "operator", "get", reverse(f"admin:{model}_changelist"), {f"{field}__contains": "a"}
        )
        assert response.status_code == 400, field


def test_a_failing_match_leaves_no_secret_in_the_log_or_on_the_error_page(
    scene, live, clock, caplog, monkeypatch
):
    def fail(*arguments, **_):
        raise RuntimeError(store.load(live.pk), store.load(live.pk).game)

    scene.client_for("owner")
    secrets = secrets_of(scene)
    caplog.set_level(logging.INFO, "django")
    for module, name in ((engine, "apply"), (engine, "expire"), (views, "table_view")):
        monkeypatch.setattr(module, name, fail)
    page = scene.ask(
        "owner", "get", live.get_absolute_url(), headers={"authorization": f"Bearer {scene.token}"}
    )
    scene.ask("visitor", "post", "/accounts/login/", {"login": "nobody", "password": PASSWORD})
    assert tables.send(live, 0, "draw") == "not_saved"
    tables.pass_time(clock, 20)
    log = "\n".join(
        style.format(each) for style in (TextFormatter(), JsonFormatter()) for each in caplog.records
    )
    assert (page.status_code, Match.objects.get(pk=live.pk).status) == (500, "void")
    assert f"match={live.pk}: A match failed" in log
    assert "Traceback" not in page.body
    assert not leaked(secrets, log + page.body)
