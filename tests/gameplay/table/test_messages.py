import json
from dataclasses import dataclass

import pytest
from channels.db import database_sync_to_async as in_db

from bench.harness import tables
from bench.harness.people import client_of
from core import documents
from gameplay.consumers import tell_table
from gameplay.table import messages
from tests.gameplay.table.test_painter import Screen
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)


@dataclass
class Toast(messages.TableMessage):
    """Its definition is all that this message has."""

    TYPE = "raised-glass"
    seats: list[int]
    words: str
    mood: str


def current(match):
    return f"/ws/matches/{match.pk}/?near={match.pk}&edition={documents.edition()}"


@pytest.mark.parametrize("words", ["\"><script>'", "12", "true"])
async def test_a_definition_is_enough_to_reach_pages_and_programs(duel, pair, words):
    page = await in_db(lambda: client_of(pair[0]).get(duel.get_absolute_url()).text)()
    assert '<div id="raised-glass"></div>' in page
    assert f'data-feed="match={duel.pk}"' in page
    async with (
        socket_to(current(duel), pair[0]) as browser,
        socket_to(f"/ws/matches/{duel.pk}/?format=json", pair[1]) as program,
    ):
        await browser.receive_from(10), await program.receive_from(10)
        tell_table(duel.pk, Toast([0, 1], words, "merry"))
        (element,) = Screen(await browser.receive_from(10)).parts["raised-glass"]
        heard = await program.receive_json_from(10)

    assert heard == {"type": "raised-glass", "seats": [0, 1], "words": words, "mood": "merry"}
    assert (element["data-seats"], json.loads(element["data-words"]), element["data-mood"]) == (
        "[0,1]",
        words,
        "merry",
    )


async def test_a_page_gets_a_refusal_as_a_toast_and_as_a_message(duel, pair):
    async with socket_to(current(duel), pair[1]) as browser:
        await browser.receive_from(10)
        await browser.send_json_to({"do": "draw", "decision": 1})
        html = await browser.receive_from(10)
    assert 'data-reason="not_your_turn">It is not your turn.</p>' in html
    assert '<div id="refused" hx-swap-oob="true" data-reason="not_your_turn"' in html


@pytest.mark.parametrize(
    ("query", "reloads"), [("", True), ("?edition=1", True), (f"?edition={documents.edition()}", False)]
)
async def test_a_page_from_before_an_upgrade_is_told_once_to_reload(duel, pair, query, reloads):
    async with socket_to(f"/ws/matches/{duel.pk}/{query}", pair[0]) as browser:
        first = await browser.receive_from(10)
        await in_db(tables.send)(duel, 0, "draw")
        second = await browser.receive_from(10)
    assert [documents.RELOAD in html for html in (first, second)] == [reloads, False]
    assert 'id="step"' in first
