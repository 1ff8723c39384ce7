"""Groups, whose people act through the site's own routes."""

from django.test import Client

from accounts.models import User
from bench.harness.people import client_of
from rooms.models import Member
from tests.rooms.scenes import open_room, order, pass_time, pulse
from tests.rooms.tournaments.scenes import begin, finish


def kept(owner, *others, name="Fridays", **settings):
    room = open_room(owner, *others, **settings)
    assert order(owner, room, "keep", name=name) is None
    return room


def play(room, *held, **options):
    """One hand, in which the lowest number is first. `held` is in the order of the room's people."""
    room.refresh_from_db()
    pulse()
    for member in room.roster():
        client_of(member.user).get(f"/api/rooms/{room.code}/") if member.user else None
    finish(begin(room).match, *held, **options)
    room.refresh_from_db()


def table(room, user, period="all", **more):
    rows = client_of(user).get(f"/api/rooms/{room.code}/table/", {"period": period, **more}).json()["rows"]
    return [tuple(row.values()) for row in rows]


def people_of(room):
    room.refresh_from_db()
    return [each.name for each in room.group.people()]


def visit(room, name, way="join"):
    """A visitor gives a name at the door. Returns their browser, and the guest that they have become."""
    browser = Client()
    assert browser.post(f"/rooms/{room.code}/{way}/", {"name": name}).status_code == 302
    return browser, User.objects.get(pk=browser.session["_auth_user_id"])


def let_in(room, by, newcomer, allow=True):
    return order(by, room, f"group/people/{newcomer.pk}/let-in", **({"allow": "on"} if allow else {}))


def go_home(room, clock, seconds=31 * 60):
    """Everyone leaves, and the room is cleared for the next evening."""
    for member in room.members.filter(state=Member.State.IN, user__isnull=False):
        assert order(member.user, room, "leave") is None
    pass_time(clock, seconds)
    room.refresh_from_db()
