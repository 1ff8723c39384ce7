"""What a seat wears: who sees it, who may say it, and what it costs a page."""

import re

import pytest
from channels.db import database_sync_to_async as in_db
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.identity import looks
from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, member
from deploy.stack.sites import ROOT
from gameplay.table.emotes import EMOTES, SET_OF
from tests.gameplay.table.test_messages import current
from tests.gameplay.table.test_pages import page_of
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db(transaction=True)


def dress(user, **worn):
    User.objects.filter(pk=user.pk).update(**worn)


def pictures(page):
    return set(re.findall(r"/static/looks/([\w/]+)", page))


def test_a_table_names_the_backs_and_cloths_in_use_and_only_your_own_emotes(duel, pair):
    dress(pair[0], card_back="galaxy", table_cloth="lagoon", emote_set="cats")
    dress(pair[1], card_back="candy", table_cloth="wood")
    in_use = {"backs/galaxy", "backs/candy", "tables/lagoon", "tables/wood"}
    own, other = page_of(duel, pair[0]), page_of(duel, pair[1])

    assert pictures(own) == in_use | {f"emotes/cats/{name}" for name in looks.EMOTES["cats"]}
    assert pictures(other) == in_use
    assert re.findall(r'data-emote="(\w+)"', other) == list(EMOTES)
    assert re.findall(r'id="seat-(\d)"[^>]*backs/(\w+)', other) == [("0", "galaxy"), ("1", "candy")]
    for page, cloth, mat in [(own, "lagoon", "wood"), (other, "wood", "lagoon")]:
        assert re.findall(r'class="(felt|mat)"[^/]*/static/looks/tables/(\w+)', page) == [
            ("felt", cloth),
            ("mat", mat),
        ]


@pytest.mark.parametrize("name", ["", "withdrawn"])
def test_with_no_look_that_is_drawn_a_table_loads_none(duel, pair, name):
    dress(pair[0], card_back=name, table_cloth=name, emote_set=name)
    page = page_of(duel, pair[0])
    assert pictures(page) == set()
    assert "table-cloths" not in page


def test_looks_cost_no_query():
    people = [member(f"player{number}") for number in range(4)]
    address, client = tables.deal(*people).get_absolute_url(), client_of(people[0])

    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert client.get(address).status_code == 200
        return len(asked)

    client.get(address)
    plain = queries()
    User.objects.update(card_back="royal", table_cloth="neon", emote_set="party")
    assert queries() == plain


def test_every_cloth_has_a_room_and_every_emote_a_name_of_its_own():
    styles = (ROOT / "static/css/table-cloths.css").read_text()
    assert set(re.findall(r'data-cloth="(\w+)"', styles)) == set(looks.TABLE_CLOTHS)
    assert len(EMOTES | SET_OF) == len(EMOTES) + sum(map(len, looks.EMOTES.values()))


async def test_a_worn_emote_reaches_a_page_with_its_picture_and_another_set_is_refused(duel, pair):
    await in_db(dress)(pair[0], emote_set="cats")
    async with (
        socket_to(f"/ws/matches/{duel.pk}/?format=json", pair[0]) as sender,
        socket_to(current(duel), pair[1]) as browser,
    ):
        await sender.receive_from(10), await browser.receive_from(10)
        await sender.send_json_to({"do": "emote", "emote": "party_fire"})
        assert (await sender.receive_json_from(10))["reason"] == "unknown_emote"
        await sender.send_json_to({"do": "emote", "emote": "cat_hiss"})
        assert await sender.receive_json_from(10) == {"type": "emote", "seat": 0, "emote": "cat_hiss"}
        bubble = await browser.receive_from(10)
        await browser.send_json_to({"do": "emote", "emote": "cat_hiss"})
        assert "You are not wearing that set of emotes." in await browser.receive_from(10)
    assert pictures(bubble) == {"emotes/cats/cat_hiss"}
    assert "Hiss!" in bubble
