"""The lessons, and practice that waits."""

import re
import uuid

import pytest
from django.test import Client

from accounts import personal_data
from bench.harness import tables
from bench.harness.people import client_of, member
from core import clock as site_clock
from economy.ledger import books
from economy.rewards import tallies
from gameplay import bot_records, careers
from gameplay.deeds import counting
from gameplay.engine import Clocks
from gameplay.lessons.hands import LESSONS
from gameplay.matches import dealing, store
from gameplay.models import Match
from rooms.seating import table
from tests.rooms.scenes import befriend, close_pages, open_room, pulse, start


@pytest.fixture
def mina(db, clock):
    tables.tick()
    tables.pass_time(clock, 6)
    return member("mina")


def begin(user, path="/learn/", **fields):
    url = client_of(user).post(path, fields).url
    return tables.without_waiting(Match.objects.get(pk=url.split("/")[-2]))


def follow(match, clock, lesson):
    """Returns the learner's cues. The bots move by themselves."""
    taught = []
    for _second in range(200):
        if (game := store.load(match.pk).game).over:
            return taught
        if (cue := lesson.cue_for(game)).seat == 0:
            taught.append(cue)
            assert tables.send(match, 0, *cue.command) is None
        tables.pass_time(clock, 1)
    raise AssertionError("the lesson does not end")


@pytest.mark.parametrize("deck", LESSONS)
def test_a_lesson_goes_as_written_is_won_and_counts_for_nothing(mina, clock, deck):
    before, match, lesson = (
        (books.balance(mina), tallies.of_user(mina)),
        begin(mina, deck=deck),
        LESSONS[deck],
    )
    taught = follow(match, clock, lesson)
    assert taught == [cue for cue in lesson.cues if cue.seat == 0] and all(cue.words for cue in taught)
    assert tables.moments(match, "exposed") == []
    counting.sweep()
    assert match.seats.first().won
    assert (books.balance(mina), tallies.of_user(mina)) == before
    assert careers.recent(mina, private_too=True) == []
    client, url = client_of(mina), match.get_absolute_url()
    assert [client.get(url + each).status_code for each in ("replay/", "record.json", "deal/")] == [404] * 3
    assert f'name="deck" value="{deck}"' in client.get(url).text


def test_the_first_lesson_teaches_every_kind_of_move():
    cues = [cue.command for cue in LESSONS["classic"].cues if cue.seat == 0]
    faces = {each.card.split("-")[-1] for each in cues if each.card}
    assert {"skip", "reverse", "draw2", "wild"} <= faces
    assert {each.do for each in cues} == {"play", "draw", "challenge", "uno"}


def test_it_waits_overnight_and_takes_no_other_move(mina, clock):
    match = begin(mina)
    tables.pass_time(clock, 3600, stride=4)
    for wrong in (["play", "red-6"], ["play", "blue-3"], ["draw"], ["uno"]):
        assert tables.send(match, 0, *wrong) == "not_in_the_lesson"
    assert store.load(match.pk).version == 0


def test_a_visitor_needs_no_log_in_and_looking_makes_no_guest(mina, django_user_model):
    visitor = Client()
    assert [visitor.get(path).status_code for path in ("/learn/", "/practice/")] == [200, 200]
    assert django_user_model.objects.count() == 1
    assert visitor.get(visitor.post("/learn/").url).status_code == 200
    assert visitor.post("/learn/", {"deck": "uno"}).status_code == 400


def test_a_lesson_that_was_walked_away_from_holds_nobody(mina, clock):
    lesson = begin(mina)
    assert begin(mina, "/play/", mode="practice").mode == "practice"
    tables.pass_time(clock, 90)
    assert store.load(lesson.pk).over


def test_nor_does_practice_with_no_clock_hold_up_a_room(mina):
    practice = begin(mina, "/play/", mode="practice", clock="off")
    assert client_of(mina).post("/learn/").url == practice.get_absolute_url()
    assert start(open_room(member("jun"), mina)).pk == dealing.live_match_id(mina)


LEFT_OPEN = pytest.mark.parametrize(
    ("path", "fields"), [("/learn/", {}), ("/play/", {"mode": "practice", "clock": "off"})]
)


@LEFT_OPEN
def test_nor_does_either_hold_up_a_room_that_they_were_in_already(mina, path, fields):
    room = open_room(member("jun"), mina)
    left = begin(mina, path, **fields)
    assert start(room).pk == dealing.live_match_id(mina) != left.pk


@LEFT_OPEN
def test_nor_a_quick_match_with_a_partner_who_asks(mina, path, fields):
    befriend(mina, jun := member("jun"))
    left = begin(mina, path, **fields)
    client_of(jun).post("/play/", {"mode": "teams", "partner": mina.pk})
    assert "Team up</button>" in client_of(mina).get("/").text
    client_of(mina).post("/play/", {"mode": "teams", "partner": jun.pk})
    assert dealing.live_match_id(mina) != left.pk


@LEFT_OPEN
def test_nor_the_deletion_of_an_account(mina, path, fields):
    begin(mina, path, **fields)
    personal_data.delete_account(user=mina)
    mina.refresh_from_db()
    assert mina.is_deleted and dealing.live_match_id(mina) is None


def test_a_series_deals_in_whoever_has_come_back_from_a_lesson_but_not_who_is_still_at_it(mina):
    room = open_room(jun := member("jun"), mina, member("ren"), target=500)
    tables.send(tables.rig(start(room), "red-1", "blue-1", "blue-2"), 0, "play", "red-1")
    pulse()
    begin(mina)
    lesson = begin(jun)
    room.members.update(page=uuid.uuid4(), seen_at=site_clock.now())
    close_pages(jun)
    assert table.playing_elsewhere(room.roster()) == {jun.pk}
    assert (dealing.live_match_id(mina), dealing.live_match_id(jun)) == (None, lesson.pk)


def test_the_pages_turn_the_clock_off_until_a_real_match_has_been_finished(mina, clock):
    def is_off(path):
        return "checked" in re.search(r'name="clock" value="off"[^>]*', client_of(mina).get(path).text)[0]

    follow(begin(mina), clock, LESSONS["classic"])
    assert is_off("/") and is_off("/practice/")
    match = tables.play_to_the_end(begin(mina, "/play/", mode="practice", preset="flip", clock="off"))
    assert store.load(match.pk).game.clocks == Clocks.of(turn_seconds=0, match_minutes=0)
    again = client_of(mina).get(match.get_absolute_url()).text
    assert is_off(match.get_absolute_url()) and 'name="preset" value="flip"' in again
    assert not is_off("/")


def test_a_quick_match_keeps_its_clocks(mina):
    answer = client_of(mina).post("/play/", {"mode": "duel", "clock": "off"})
    assert answer.context["refusal"].message == "Only practice can be played with no clock."


def test_practice_that_gave_way_is_on_no_record_against_the_bots(mina, clock):
    practice = begin(mina, "/play/", mode="practice", clock="off")
    open_room(mina)
    tables.rig(practice, "red-1", "red-2", "red-3", "red-4")
    tables.pass_time(clock, 10)
    assert practice.seats.get(user=mina).won
    assert not any(record for _character, record in bot_records.of_user(mina))
