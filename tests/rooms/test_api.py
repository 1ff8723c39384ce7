import json
import re
import subprocess
import sys
from html import escape

import pytest
from django.test import Client

from accounts.entrance import bot_accounts
from accounts.social import blocks
from bench.harness.people import member
from bench.harness.visitor import Visitor, play_out, wait_until
from deploy.stack import Embedded
from deploy.stack.sites import ROOT
from gameplay.engine.decks import DECKS
from gameplay.table.emotes import EMOTES, SET_OF
from gameplay.table.refusals import MESSAGES
from tests.rooms.scenes import names_in, open_room, order, pass_time, start

MANUAL = (ROOT / "docs/programs/api.md").read_text()


@pytest.fixture
def mina(db, clock):
    return member("mina")


@pytest.fixture
def owner(db, clock):
    return member("jun")


@pytest.fixture
def bot(owner):
    _, token = bot_accounts.create(owner=owner, name="jun_bot")
    return Client(headers={"Authorization": f"Bearer {token}"}, enforce_csrf_checks=True)


def join(bot, room):
    return bot.post(f"/api/rooms/{room.spaced_code.lower()}/join/").json()


def test_a_bot_joins_by_code_is_marked_and_ready_and_learns_its_match(mina, bot):
    room = open_room(mina, stacking="on")
    described = join(bot, room)
    assert (described["code"], described["rules"], described["match"]) == (room.code, ["stacking"], None)
    assert described["players"][1] == {"name": "jun_bot", "bot": True, "ready": True, "played": 0, "wins": 0}
    match = start(room)
    assert bot.get("/api/me/").json() == {"username": "jun_bot", "gold": 0, "match": match.pk}


def test_a_bot_never_becomes_host_nor_keeps_a_room_alive(mina, bot, clock):
    room = open_room(mina)
    join(bot, room)
    order(mina, room, "leave")
    assert room.host == mina
    for _ in range(9):
        pass_time(clock, 200)
        bot.get("/api/me/")
    assert bot.get(f"/api/rooms/{room.code}/").json()["reason"] == "room_expired"


def test_polling_keeps_a_bot_its_seat(mina, bot, clock):
    room = open_room(mina)
    join(bot, room)
    pass_time(clock, 200)
    bot.get("/api/me/")
    pass_time(clock, 299)
    assert names_in(room) == ["jun_bot"]
    pass_time(clock, 1)
    assert bot.get(f"/api/rooms/{room.code}/").json()["reason"] == "not_in_room"


def test_a_bot_cannot_play_for_gold(mina, bot):
    assert join(bot, open_room(mina, for_gold="on"))["reason"] == "no_bots_for_gold"
    room = open_room(mina)
    join(bot, room)
    assert order(mina, room, "settings", setting="for_gold", value="on") == "no_bots_for_gold"
    assert bot.post(f"/api/rooms/{room.code}/leave/").json() == {}
    assert order(mina, room, "settings", setting="for_gold", value="on") is None


def test_a_block_reaches_the_blocked_persons_bots(mina, owner, bot):
    room = open_room(mina)
    join(bot, room)
    blocks.block(user=mina, other=owner)
    assert names_in(room) == ["mina"]
    assert join(bot, room)["reason"] == "not_welcome"


def test_a_wrong_token_or_code_is_refused_in_json(mina, bot):
    assert join(Client(headers={"Authorization": "Bearer no"}), open_room(mina))["reason"] == "not_logged_in"
    assert bot.post("/api/rooms/%00/join/").json()["reason"] == "unknown_room"


def test_the_manual_names_every_refusal_and_emote():
    assert [name for name in (*MESSAGES, *EMOTES, *SET_OF) if f"`{name}`" not in MANUAL] == []


def test_the_sites_guide_gives_the_manuals_client(client):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert escape(source) in client.get("/guides/bots/").text


@pytest.mark.processes
def test_the_manuals_client_plays_each_deck_on_the_real_server(tmp_path, new_folder):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    with Embedded(new_folder()) as server:
        host = Visitor(server.url).sign_up("mina")
        (token,) = set(re.findall(r"uno_[\w-]{40,}", host.post("/settings/bots/", name="mina_bot").text))
        code = host.post("/rooms/new/").url.split("/")[-2]

        def room():
            return json.loads(host.get(f"/api/rooms/{code}/").text)

        with subprocess.Popen(
            [sys.executable, "-c", source, server.url, code],
            env={"UNO_TOKEN": token},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as client:
            try:
                wait_until(lambda: "mina_bot" in host.get(f"/api/rooms/{code}/").text, what="the bot")
                ends = {}
                for deck in DECKS:
                    host.post(f"/rooms/{code}/settings/", setting="deck", value=deck)
                    host.post(f"/rooms/{code}/start/", terms=room()["terms"])
                    match = host.wait_for_match()
                    with host.match_socket(match) as link:
                        ends[match] = play_out(link)
                    wait_until(lambda: not room()["match"], what="the room to be free")
                host.post(f"/rooms/{code}/members/2/remove/")
                printed, complaint = client.communicate(timeout=30)
            finally:
                client.kill()
        records = [json.loads(host.get(f"/matches/{match}/record.json").text) for match in ends]

    assert [last["deck"] for last in ends.values()] == list(DECKS)
    for last, record, line in zip(ends.values(), records, printed.splitlines(), strict=True):
        assert (last["seats"][1]["bot"], last["seats"][1]["autopilot"]) == (True, False)
        assert not any(step["events"][0]["kind"] == "timed_out" for step in record["steps"])
        assert json.loads(line) == last["result"][1]
    assert json.loads(complaint)["reason"] == "removed"
