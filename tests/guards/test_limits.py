"""docs/operators/limits.md against the code, and the limits that no app's own tests reach."""

import json
import re
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import Mock

import pytest
from channels.db import database_sync_to_async as in_db
from django.conf import settings
from redis import RedisError

from accounts import limits as accounts
from core import limits, socket_input
from core.refusals import Refusal
from gameplay import limits as gameplay
from rooms import limits as rooms
from tests.guards.limit_names import IN_THE_CODE
from tests.guards.routes import ROUTES, Requests
from tests.sockets import socket_to

ROOT = Path(__file__).parents[2]
ROW = re.compile(r"^\| (.+?) \| (\d.*?)(?:, by .+?)? \|", re.MULTILINE)
UNITS = {"KB": 2**10, "MB": 2**20}
SECONDS = {"second": 1, "minute": 60, "hour": 3600}


def figure(text, *, with_period):
    count, _, rest = text.partition(" ")
    if not with_period:
        return int(count) * UNITS.get(rest, 1)
    number, unit = re.fullmatch(r"(?:an?|in (\d+)) (second|minute|hour)s?", rest).groups()
    return int(count), int(number or 1) * SECONDS[unit]


def test_the_manual_gives_every_limit_its_figure_in_the_code():
    listed = {
        IN_THE_CODE[what]: text for what, text in ROW.findall((ROOT / "docs/operators/limits.md").read_text())
    }
    assert set(listed) == set(IN_THE_CODE.values())
    for name, text in listed.items():
        value = resolve_name(name)
        is_rate = isinstance(value, limits.Limit)
        assert figure(text, with_period=is_rate) == ((value.count, value.seconds) if is_rate else value), name
    defined = {
        f"{each.__name__}.{name}"
        for each in (limits, accounts, gameplay, rooms)
        for name in vars(each)
        if name.isupper()
    }
    assert {name.rpartition(".")[2] for name in defined - set(listed)} == {"MINUTE", "HOUR"}


def test_nginx_takes_the_same_bodies_as_the_site():
    nginx = (ROOT / "deploy/nginx/together-uno.conf").read_text()
    assert f"client_max_body_size {limits.REQUEST_BODY_BYTES // 1024}k;" in nginx


def test_the_last_use_passes_and_one_more_waits_for_the_next_window(scene, clock):
    good, user = Requests(scene), scene.owner.pk
    for limit, who, name, fields in (
        (rooms.ROOMS, user, "room_new", {}),
        (rooms.INVITATIONS, user, "room_invite", {}),
        (rooms.INVITATIONS, user, "play", {"mode": "teams", "partner": scene.friend.pk}),
        (rooms.PRACTICE, user, "play", {"mode": "practice"}),
        (accounts.RESETS, "127.0.0.1", "account_reset_password", {}),
        (accounts.EXPORTS, user, "account_download", {}),
        (accounts.NEW_BOTS, user, "account_bots", {}),
    ):
        request = (
            "owner",
            "post" if ROUTES[name].post else "get",
            good.path(name),
            good.fields(name) | fields,
        )
        clock.advance(limit.seconds)
        for _ in range(limit.count - 1):
            limit.take(who)
        assert scene.ask(*request).status_code < 400, name
        refused = scene.ask(*request)
        assert (refused.status_code, refused.changed) == (429, False), name
        assert str(limit.message) in refused.body
        clock.advance(limit.seconds)
        assert scene.ask(*request).status_code < 400, name


@pytest.mark.django_db(transaction=True)
async def test_emotes_and_leaving_are_limited_and_coming_back_is_not(scene):
    match = await in_db(scene.deal)()
    async with socket_to(f"/ws/matches/{match.pk}/?format=json", scene.owner) as socket:

        async def answers(*commands):
            heard = []
            for command in commands:
                await socket.send_json_to({"do": command, "emote": "hello"})
                answer = await socket.receive_json_from(10)
                heard.append(answer.get("reason", answer["type"]))
            return heard

        await socket.receive_from(10)
        emotes, leavings = gameplay.EMOTES.count, gameplay.LEAVING.count
        assert await answers(*["emote"] * (emotes + 1)) == ["emote"] * emotes + ["too_many"]
        assert await answers(*["back", "leave"] * leavings) == ["state"] * 2 * leavings
        assert await answers("back", "leave") == ["state", "too_many"]


def test_a_socket_message_may_be_as_large_and_as_deep_as_the_limits_and_no_more():
    largest = json.dumps({"do": "ping"}).ljust(limits.SOCKET_MESSAGE_BYTES)
    deepest = '{"a":' * limits.SOCKET_MESSAGE_DEPTH + "0" + "}" * limits.SOCKET_MESSAGE_DEPTH
    assert socket_input.parse(largest) == {"do": "ping"}
    assert socket_input.parse(deepest) == json.loads(deepest)
    for text, reason in (
        (largest + " ", "too_large"),
        (largest.replace("ping", "핑핑핑핑"), "too_large"),
        (f'{{"a":{deepest}}}', "malformed"),
    ):
        with pytest.raises(Refusal, match=reason):
            socket_input.parse(text)


def test_after_its_burst_a_socket_keeps_the_steady_rate(clock):
    allowance = socket_input.Allowance()
    clock.advance(3600)
    assert all(allowance.take() for _ in range(limits.SOCKET_MESSAGE_BURST))
    clock.advance(1)
    rate = limits.SOCKET_MESSAGES_PER_SECOND
    assert [allowance.take() for _ in range(rate + 1)] == [True] * rate + [False]


@pytest.mark.django_db
def test_a_form_may_be_as_large_and_have_as_many_fields_as_the_limits_and_no_more(client):
    def status(body):
        return client.post("/i18n/setlang/", body, "application/x-www-form-urlencoded").status_code

    size, fields = limits.REQUEST_BODY_BYTES, settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert [status("x" * (size + more)) for more in (0, 1)] == [302, 413]
    assert [status("&".join("x" * (fields + more))) for more in (0, 1)] == [302, 400]


def test_nobody_is_refused_while_redis_is_away(monkeypatch):
    limit = limits.Limit("nothing", 0, 60, "No.")
    with pytest.raises(Refusal):
        limit.check(1)
    monkeypatch.setattr(
        limits, "cache", Mock(**{f"{name}.side_effect": RedisError for name in ("add", "get")})
    )
    assert (limit.take(1), limit.check(1)) == (None, None)
