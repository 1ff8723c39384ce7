"""What tests ask a running site to do, through `Site.call`."""

from dataclasses import replace

from accounts.models import Presence, User
from accounts.social import friends
from bench.harness import tables
from bench.harness.visitor import wait_until
from core import clock
from gameplay.matches import store
from gameplay.models import Match


def duel(first, second, seconds_left=None):
    match = tables.deal(*(User.objects.get(username=name) for name in (first, second)), mode="duel")
    if seconds_left:
        dealt = store.load(match.pk)
        older = replace(dealt, origin=clock.now_ms() + seconds_left * 1000 - dealt.game.deadline)
        Match.objects.filter(pk=match.pk).update(snapshot=older.text, due_at=older.due_at)
    return match.pk


def shorten(match_id):
    """To three rounds. Nobody may have opened its table yet."""
    match = Match.objects.get(pk=match_id)
    tables.rig(match, *["red-1 red-2 red-3"] * match.seats.count())


def presence_comes_back(name):
    rows = Presence.objects.filter(user__username=name)
    rows.delete()
    return wait_until(rows.exists, 40, what="the presence")


def befriend(first, second):
    user, other = (User.objects.get(username=name) for name in (first, second))
    friends.request(user=user, other=other)
    friends.accept(user=other, other=user)


def appoint(name):
    User.objects.named(name).update(is_staff=True, is_superuser=True)
