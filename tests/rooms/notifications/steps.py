from datetime import timedelta
from uuid import uuid4

from accounts.models import Presence
from accounts.notifications import sending
from core import clock
from rooms.notifications import groups, tables
from tests.rooms.scenes import order


def deliver():
    """What the workers' task does, but in this thread, which alone can see a test's transaction."""
    tables.sweep()
    groups.sweep()
    for answers in sending.send(sending.claim(), "Together Uno"):
        sending.note(answers)


def said(phone):
    """The words that it has been sent by now."""
    deliver()
    return [each["body"].replace("\u2068", "").replace("\u2069", "") for each in phone.shown]


def invite(sender, room, recipient):
    assert order(sender, room, "invite", friend=recipient.pk) is None


def open_a_page(user, *, hidden=False):
    until = clock.now() + timedelta(days=1)
    return Presence.objects.create(user=user, process=uuid4(), expires_at=until, hidden=hidden)
