"""One change costs a phone and the server no more in a room of 160 than in a room of 16."""

import asyncio
import re
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from accounts.models import Relationship, User
from bench.harness.people import client_of, guest, member
from core import clock as site_clock
from rooms.chat import muting, talk
from rooms.consumers import RoomFeed
from rooms.display import audience, drawing, parts
from rooms.display.updates import Shown
from rooms.lobby import joining, starting
from rooms.models import Member, Room
from tests.rooms.scenes import open_room
from tests.rooms.tournaments import scenes as tournaments

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def crowded_room(players, watchers):
    room = open_room(guest("Host"), format="knockout")
    first, now = User.objects.count(), site_clock.now()
    users = User.objects.bulk_create(
        User(username=f"guest-{first + number}", kind="guest", display_name=f"p{number:03}")
        for number in range(players + watchers - 1)
    )
    here = {"joined_at": now, "seen_at": now, "page": room.members.get().page}
    Member.objects.bulk_create(
        Member(room=room, user=user, watching=number >= players - 1, **here)
        for number, user in enumerate(users)
    )
    return room, users


class Page(RoomFeed):
    """A feed with no socket."""

    def __init__(self, user, kind="page"):
        self.user, self.kind, self.language, self.mark, self.shown = user, kind, "en", "", Shown({})


class Cost(NamedTuple):
    most_bytes: int
    templates: list[str]
    queries: int


@contextmanager
def templates_drawn():
    names = []

    def note(template, **_):
        names.append(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


def update(room, pages):
    with templates_drawn() as templates, CaptureQueriesContext(connection) as queries:
        updates, _seconds = audience.Audience(room.pk).paint(pages)
    for page in pages:
        page.shown = updates[page].shown
    return Cost(max(len(each.html.encode()) for each in updates.values()), templates, len(queries))


def arrival(room, _users):
    joining.join(room=room, user=guest("Late"))


def ready(room, users):
    starting.get_ready(room=room, user=users[0], terms=room.terms)


def line(room, users):
    talk.say(room=room, user=users[0], text="hello")


def score(room, _users):
    tournaments.finish(tournaments.live(room)[0])


def cost_of(change, players, watchers):
    drawing.drawn.cache_clear()
    room, users = crowded_room(players, watchers)
    if change is score:
        tournaments.begin(room)
    pages = [Page(each.user, "page" if each.seat is None else "drawer") for each in room.everyone()]
    update(room, pages)
    change(room, users)
    return update(room, pages)


@pytest.mark.parametrize(
    ("change", "most_bytes"), [(arrival, 3000), (ready, 2000), (line, 1500), (score, 10000)]
)
def test_one_change_costs_the_same_among_16_people_and_160(change, most_bytes):
    few, many = cost_of(change, 12, 4), cost_of(change, 60, 100)
    # Numbers and ids have more digits.
    assert 0 < many.most_bytes <= min(most_bytes, few.most_bytes * 1.1)
    assert len(many.templates) <= len(few.templates) and many.queries == few.queries


def test_a_chat_line_is_drawn_for_its_author_and_for_the_rest_and_no_page_is_drawn_again():
    templates = cost_of(line, 12, 4).templates
    assert templates.count("rooms/chat/line.html") == 2
    assert not [name for name in templates if name.startswith("rooms/lobby/")]


def test_a_new_line_reaches_nobody_who_has_muted_or_blocked_its_author():
    room, (author, muter, blocker, other, *_) = crowded_room(12, 0)
    muting.mute(room=room, user=muter, other=author, muted=True)
    Relationship.objects.create(user=blocker, other=author, kind="block")
    pages = [Page(user) for user in (author, muter, blocker, other)]
    update(room, pages)
    talk.say(room=room, user=author, text="hello")
    updates, _seconds = audience.Audience(room.pk).paint(pages)
    assert ["hello" in updates[page].html for page in pages] == [True, False, False, True]
    assert ["chat-line own" in updates[page].html for page in pages] == [True, False, False, False]


def test_the_podium_is_drawn_once_and_each_reader_is_marked_on_it(clock):
    room, (first, second, *_) = tournaments.gather(4, "knockout")
    tournaments.finish(tournaments.live(tournaments.begin(room))[0])
    path = Room.objects.get(pk=room.pk).tournament.get_absolute_url()
    client_of(first).get(path)
    with templates_drawn() as templates:
        page = client_of(second).get(path).text
    assert not {"rooms/tournaments/places.html", "rooms/tournaments/table.html"} & set(templates)
    assert re.findall(r'data-entrant="\d+" aria-current="true".*?<bdi[^>]*>(\w+)', page) == [second.name] * 2


def test_the_host_can_drop_an_entrant_who_has_left_however_far_down_they_stand():
    room, users = crowded_room(12, 0)
    tournaments.begin(room)
    last = list(parts.Display(room).overview.scoreboard.standings.rows.values())[-1].entrant
    assert last.user in users and client_of(last.user).post(f"/rooms/{room.code}/leave/").status_code == 302
    assert f'id="drop-{last.pk}"' in client_of(room.host).get(room.get_absolute_url()).text


async def test_crowded_rooms_take_turns_and_a_small_one_waits_for_none_of_them(monkeypatch):
    painted, go_on = [], asyncio.Event()

    async def show(self):
        painted.append(self.room_id)
        await go_on.wait()
        return 0

    monkeypatch.setattr(audience.Audience, "_show", show)
    for room_id, heads in ((1, 64), (2, 64), (3, 64), (4, 10)):
        for _ in range(heads):
            joined = audience.Audience.joined_by(object(), room_id)
    await asyncio.sleep(0)
    assert painted == [1, joined.room_id]
    audience.Audience.joined_by(object(), 1)
    go_on.set()
    async with asyncio.timeout(5):
        while len(painted) < 5:
            await asyncio.sleep(0)
    assert painted == [1, 4, 2, 3, 1]


def test_friends_to_invite_or_to_ask_come_a_few_at_a_time():
    room = open_room(mina := member("mina"))
    names = [f"pupil{number:03}" for number in range(160)]
    crowd = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    Relationship.objects.bulk_create(Relationship(user=mina, other=each, kind="friend") for each in crowd)

    def offered(path, **query):
        return re.findall(r"pupil\d+", client_of(mina).get(path, query).text)

    assert offered(f"/rooms/{room.code}/friends/") == names[:10]
    assert offered(f"/rooms/{room.code}/friends/", q="PUPIL15") == names[150:]
    assert offered(f"/rooms/{room.code}/friends/", q="\0") == []
    assert offered("/play/partners/") == names[:50]
    assert offered("/play/partners/", page=4) == names[150:]
