import json

import pytest
from channels.db import database_sync_to_async as in_db
from django.contrib.sessions.models import Session
from django.db import OperationalError

from accounts import limits as account_limits
from accounts.auth import sockets
from accounts.social import blocks, friends
from bench.harness import tables
from bench.harness.people import member
from bench.harness.tables import fail, stored
from core import background, bus, limits
from gameplay import consumers
from gameplay.matches import dealing, ending, store
from gameplay.matches.table_view import Lineup
from gameplay.table.emotes import EMOTES
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)

PLAY = {"do": "play", "card": "red-1", "decision": 1}


def path(match):
    return f"/ws/matches/{match.pk}/?format=json"


async def heard(socket):
    return await socket.receive_json_from(10)


async def closing(socket):
    return (await heard(socket))["reason"], (await socket.receive_output(10))["code"]


async def test_each_seat_sees_a_move_with_only_its_own_cards(duel, pair):
    async with socket_to(path(duel), pair[0]) as first, socket_to(path(duel), pair[1]) as second:
        opening = await heard(first)
        assert (opening["you"], opening["now"], opening["deadline"]) == (0, 0, 10_000)
        assert opening["moves"][0] | {"decision": opening["decision"]} == PLAY
        await heard(second)
        await first.send_json_to({"do": "draw", "decision": 1})
        own, other = await heard(first), await heard(second)
    assert own["hand"] == ["red-1", "red-2", "red-3", "blue-9"]
    assert (other["version"], other["turn"], other["seats"][0]["cards"]) == (1, 1, 4)
    assert not any(card in json.dumps(other) for card in own["hand"])


async def test_the_last_state_has_the_result(duel, pair):
    await in_db(tables.rig)(duel, "red-1", "blue-9")
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        await socket.send_json_to(PLAY)
        last = await heard(socket)
    assert last["over"]
    assert last["result"] == [
        {"rank": 1, "points": 0, "score": 36, "bonus": 6},
        {"rank": 2, "points": 9, "score": 0, "bonus": 0},
    ]


async def test_bad_input_gets_a_reason_changes_nothing_and_troubles_no_other_socket(duel, pair):
    bad = {
        "{": "malformed",
        "[]": "malformed",
        "[" * 3000: "malformed",
        '{"do": [[[[[1]]]]]}': "malformed",
        json.dumps(PLAY | {"pad": "x" * 4096}): "too_large",
        json.dumps({"do": "dance"}): "unknown_command",
        json.dumps(PLAY | {"card": "red-99"}): "unknown_card",
        json.dumps(PLAY | {"card": "red-6"}): "not_in_hand",
        json.dumps(PLAY | {"decision": 0}): "stale",
        json.dumps(PLAY | {"decision": True}): "needs_decision",
        json.dumps({"do": "catch", "target": 1}): "cannot_catch",
        json.dumps({"do": "emote", "emote": "<b>"}): "unknown_emote",
    }
    before = await in_db(stored)(duel)
    async with socket_to(path(duel), pair[0]) as socket, socket_to(path(duel), pair[1]) as other:
        await heard(socket), await heard(other)
        for text, reason in bad.items():
            await socket.send_to(text)
            refusal = await heard(socket)
            assert (refusal["type"], refusal["reason"], bool(refusal["message"])) == ("refused", reason, True)
        assert await other.receive_nothing(0.01)
    assert await in_db(stored)(duel) == before


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://testserver:81", "null", "", "http://["])
async def test_another_origin_is_turned_away(duel, pair, origin):
    async with socket_to(path(duel), pair[0], origin=origin) as socket:
        assert await closing(socket) == ("wrong_origin", 4403)


async def test_visitors_strangers_and_unknown_matches_are_turned_away(duel, pair):
    async with socket_to(path(duel)) as socket:
        assert await closing(socket) == ("not_logged_in", 4401)
    async with socket_to(path(duel), await in_db(member)("ren")) as socket:
        assert await closing(socket) == ("not_seated", 4403)
    async with socket_to(f"/ws/matches/{10**30}/?format=json", pair[0]) as socket:
        assert await closing(socket) == ("not_found", 4404)


async def test_a_friend_watches_without_a_hand_or_a_move(duel, pair):
    friend = await in_db(member)("ren")
    await in_db(friends.request)(user=friend, other=pair[0])
    await in_db(friends.request)(user=pair[0], other=friend)
    async with socket_to(path(duel), friend) as socket:
        state = await heard(socket)
        await socket.send_json_to(PLAY)
        assert (await heard(socket))["reason"] == "not_seated"
    assert (state["you"], state["hand"], state["moves"]) == (None, [], [])
    assert not any("hand" in seat for seat in state["seats"])


async def test_a_socket_that_missed_even_the_last_step_catches_up(duel, pair, monkeypatch):
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        monkeypatch.setattr(bus, "publish_many", lambda news: None)
        await in_db(tables.play_to_the_end)(duel)
        await consumers.resync()
        assert (await heard(socket))["over"]


async def test_a_void_reaches_the_table(duel, pair):
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        await in_db(ending.void)(match_id=duel.pk, reason="test")
        state = await heard(socket)
    assert (state["over"], state["void"], state["moves"]) == (True, True, [])


async def test_the_player_is_told_when_the_disk_is_full_and_can_try_again(duel, pair, monkeypatch):
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        with monkeypatch.context() as broken:
            broken.setattr(store, "write", lambda runs: fail(error=OperationalError))
            await socket.send_json_to(PLAY)
            assert (await heard(socket))["reason"] == "not_saved"
        await socket.send_json_to(PLAY)
        assert (await heard(socket))["top"] == "red-1"


async def test_an_expired_log_in_closes_the_socket(duel, pair):
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        await sockets.close_lapsed()
        assert await socket.receive_nothing(0.01)
        await Session.objects.aupdate(expire_date="2000-01-01T00:00Z")
        await sockets.close_lapsed()
        assert await closing(socket) == ("not_logged_in", 4401)


async def test_expired_log_ins_are_found_in_every_portion_of_the_sockets(duel, pair, monkeypatch):
    monkeypatch.setattr(background, "PORTION", 1)
    monkeypatch.setattr(background, "PAUSE_SECONDS", 0)
    async with socket_to(path(duel), pair[0]) as first, socket_to(path(duel), pair[1]) as second:
        await heard(first), await heard(second)
        await Session.objects.aupdate(expire_date="2000-01-01T00:00Z")
        await sockets.close_lapsed()
        assert await closing(first) == await closing(second) == ("not_logged_in", 4401)


async def test_the_sockets_of_a_live_table_read_its_names_once(duel, pair, monkeypatch):
    async with socket_to(path(duel), pair[0]) as first:
        names = [seat["name"] for seat in (await heard(first))["seats"]]
        monkeypatch.setattr(Lineup, "of", lambda match: fail())
        async with socket_to(path(duel), pair[1]) as second:
            state = await heard(second)
    assert ([seat["name"] for seat in state["seats"]], state["you"]) == (names, 1)


async def test_a_flood_closes_the_socket(duel, pair):
    async with socket_to(path(duel), pair[0]) as socket:
        await heard(socket)
        for _ in range(limits.SOCKET_MESSAGE_BURST):
            await socket.send_json_to({"do": "ping"})
            assert await heard(socket) == {"type": "pong", "now": 0}
        await socket.send_json_to({"do": "ping"})
        assert await closing(socket) == ("too_fast", 4429)


async def test_one_socket_too_many_is_turned_away(duel, pair, monkeypatch):
    monkeypatch.setattr(account_limits, "SOCKETS_PER_USER", 1)
    async with socket_to(path(duel), pair[0]) as first:
        await heard(first)
        async with socket_to(path(duel), pair[0]) as second:
            assert await closing(second) == ("too_many", 4429)
    assert sockets.open_sockets == {}


async def test_no_emote_comes_from_a_seat_that_was_given_up(pair):
    entrants = [dealing.Entrant(pair[0], absence="gave_up"), dealing.Entrant(pair[1])]
    match = await in_db(dealing.deal)(mode="room", entrants=entrants)
    async with socket_to(path(match), pair[0]) as socket:
        await heard(socket)
        await socket.send_json_to({"do": "emote", "emote": next(iter(EMOTES))})
        assert (await heard(socket)).get("reason") == "not_seated"


async def test_an_emote_reaches_all_but_those_who_blocked_its_sender(duel, pair):
    emote = next(iter(EMOTES))
    async with socket_to(path(duel), pair[0]) as sender, socket_to(path(duel), pair[1]) as blocker:
        await heard(sender), await heard(blocker)
        await in_db(blocks.block)(user=pair[1], other=pair[0])
        await sender.send_json_to({"do": "emote", "emote": emote})
        assert await heard(sender) == {"type": "emote", "seat": 0, "emote": emote}
        await blocker.send_json_to({"do": "emote", "emote": emote})
        assert (await heard(blocker))["seat"] == (await heard(sender))["seat"] == 1
