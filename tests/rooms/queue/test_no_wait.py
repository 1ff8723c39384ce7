"""Bots at once when nobody else could come, and the same ones again."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.http import QueryDict

from accounts.models import Presence
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from core import clock as site_clock
from gameplay.matches.dealing import live_match_id
from gameplay.models import Match
from tests.markup import squeezed
from tests.rooms.queue.test_queue import queue, wait
from tests.rooms.scenes import befriend, leave_gold

pytestmark = pytest.mark.usefixtures("db", "clock")


def online(user):
    Presence.objects.create(user=user, process=uuid4(), expires_at=site_clock.now() + timedelta(hours=1))
    return user


def form_on(user, path, form_id):
    """What the form sends if only its main button is touched."""
    form = re.search(rf'<form id="{form_id}".*?</form>', squeezed(client_of(user).get(path).text))[0]
    fields = QueryDict(mutable=True)
    for tag in re.findall(r"<input [^>]*(?:hidden|checked)[^>]*>|<button [^>]*gold large[^>]*>", form):
        fields.appendlist(*(re.search(f'{name}="([^"]*)"', tag)[1] for name in ("name", "value")))
    return dict(fields.lists())


def play_again(user, match):
    tables.play_to_the_end(match)
    client_of(user).post("/play/", form_on(user, match.get_absolute_url(), "play-again"))


def bots_of(match):
    return sorted(match.seats.filter(user=None).values_list("bot_name", "bot_level"))


def test_now_seats_bots_at_once_beside_whoever_has_gathered():
    mina, jun, _idle = (online(member(name)) for name in ("mina", "jun", "idle"))
    queue(jun)
    assert not Match.objects.exists()
    answer = client_of(mina).post("/play/", {"mode": "classic", "now": "on"})
    assert answer.url == (match := Match.objects.get()).get_absolute_url()
    assert {seat.user for seat in match.seats.all()} == {mina, jun, None}


@pytest.mark.parametrize(
    ("other", "waits"),
    [
        ("away", False),
        ("guest", False),
        ("playing", False),
        ("waiting", False),
        ("poor", False),
        ("free", True),
    ],
)
def test_the_hub_waits_only_for_someone_who_could_join_at_the_time_of_the_tap(other, waits):
    mina = online(member("mina"))
    fields = form_on(mina, "/", "quick-match")
    jun = guest("Jun") if other == "guest" else member("jun")
    if other != "away":
        online(jun)
    if other == "playing":
        tables.deal(jun, "easy")
    elif other == "waiting":
        queue(jun, "wild")
    elif other == "poor":
        leave_gold(jun, 179)
    client_of(mina).post("/play/", fields | {"mode": "classic", "stake": 90})
    assert (live_match_id(mina) is None) == waits


def test_two_partners_with_nobody_else_about_do_not_wait():
    mina, jun = map(online, befriend(member("mina"), member("jun")))
    client_of(mina).post("/play/", form_on(mina, "/", "quick-match") | {"partner": jun.pk})
    assert not Match.objects.exists()
    queue(jun, "teams", partner=mina.pk)
    assert live_match_id(mina) == live_match_id(jun) == Match.objects.get().pk


@pytest.mark.parametrize(
    "fields",
    [
        {"mode": "classic", "stake": 90},
        {"mode": "teams"},
        {"mode": "practice", "level": "easy", "preset": "wild"},
    ],
)
def test_play_again_deals_the_same_match_with_the_same_bots_at_once(fields):
    queue(mina := online(member("mina")), now="on", **fields)
    play_again(mina, first := Match.objects.get())
    second = Match.objects.get(pk=live_match_id(mina))
    assert (second.mode, second.entry, bots_of(second)) == (first.mode, first.entry, bots_of(first))


def test_the_same_bots_come_after_a_wait_and_one_more_has_another_name(clock):
    mina, jun = online(member("mina")), online(member("jun"))
    play_again(mina, first := tables.deal(mina, jun, "normal", "normal", mode="classic"))
    assert live_match_id(mina) is None
    wait(clock, 8, mina)
    bots = set(bots_of(Match.objects.get(pk=live_match_id(mina))))
    assert len(bots) == 3 and bots > set(bots_of(first))


def test_a_bot_comes_once_and_only_under_a_name_of_the_house():
    mina = member("mina")
    assert queue(mina, "practice", bot="mina").status_code == 400
    queue(mina, "practice", bot=["Bot Juno"] * 5)
    names = [name for name, _level in bots_of(Match.objects.get())]
    assert len(set(names)) == 3 and "Bot Juno" in names
