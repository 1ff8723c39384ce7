"""What follows from a rule's declaration alone. A new rule is tested here with no change."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import translation
from django.utils.html import escape

from bench.harness import tables
from bench.harness.people import client_of, member
from gameplay import verify
from gameplay.engine import HOUSE_RULES
from gameplay.referee import judge
from tests.rooms.scenes import open_room, order, start

each_rule = pytest.mark.parametrize("name", HOUSE_RULES)


def shows(page, text):
    with translation.override("ko"):
        words = translation.gettext(text)
    assert words != text
    return escape(words) in page or words in page


def in_korean(client, path):
    return client.get(path, headers={"accept-language": "ko"}).text


@each_rule
def test_a_room_offers_it_stores_it_and_plays_by_it(db, clock, client, name):
    rule, host = HOUSE_RULES[name], member("mina")
    room, own = open_room(host, member("jun")), client_of(host)
    assert shows(in_korean(own, room.get_absolute_url()), rule.sentence)
    assert not shows(in_korean(client, room.get_absolute_url()), rule.title)

    for value, rules in (("on", [name]), ("", []), ("on", [name]), ("on", [name])):
        assert order(host, room, "settings", setting=name, value=value) is None
        assert own.get(f"/api/rooms/{room.code}/").json()["rules"] == rules
    assert room.terms == 4
    assert shows(in_korean(client, room.get_absolute_url()), rule.title)

    match = start(room)
    table = in_korean(own, match.get_absolute_url())
    assert [other for other in HOUSE_RULES.values() if shows(table, other.sentence)] == [rule]

    tables.play_to_the_end(match)
    assert verify.check(verify.read(own.get(f"/matches/{match.pk}/record.json").content)).rules.names == [
        name
    ]


@each_rule
def test_the_rules_page_the_referee_and_the_arena_know_it(db, client, name):
    assert shows(in_korean(client, "/rules/full/"), HOUSE_RULES[name].in_full)
    case = {"name": "", "rules": [name], "hands": [["red-1"], ["red-2"]], "top": "red-5", "steps": []}
    assert judge(case)["turn"] == 0
    call_command(
        "arena", "hard", "easy", games=4, rule=[name], json=True, verbosity=0, stdout=(out := StringIO())
    )
    assert sum(json.loads(out.getvalue())["win_rate"]) == 1
