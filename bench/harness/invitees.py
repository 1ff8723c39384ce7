"""Runs inside a site: pairs of friends, so that one can invite the other."""

from django.db import transaction

from accounts.models import User
from accounts.notification_models import Device
from accounts.notifications.subscriptions import read
from accounts.social import friends
from core import clock
from deploy.stack.members import enrol
from rooms import inviting
from rooms.lobby import codes
from rooms.models import Room


def pairs(count: int) -> list[tuple[str | None, str | None, int]]:
    """Each is the sender's session, the friend's session and the friend's id."""
    made = []
    for number in range(count):
        names = [f"sender{number}", f"invitee{number}"]
        (senders, invitees), (sender, invitee) = enrol(names), map(User.objects.get_by_natural_key, names)
        friends.request(user=sender, other=invitee)
        friends.accept(user=invitee, other=sender)
        made.append((senders, invitees, invitee.pk))
    return made


def subscribe(subscriptions: list[str]) -> None:
    """Each is that of the friend in a new pair."""
    for text, (_senders, session, user_id) in zip(subscriptions, pairs(len(subscriptions)), strict=True):
        given = read(text)
        Device.objects.create(
            session_id=str(session),
            user_id=user_id,
            endpoint=given.endpoint,
            **given.keys.model_dump(),
            site="localhost",
            language="en",
            since=clock.now(),
        )


@transaction.atomic
def notify_all() -> None:
    """Every device's owner is invited, at one moment."""
    for device in Device.objects.select_related("user"):
        sender = friends.friends_of(device.user).get()
        room = Room.objects.create(code=codes.generate(), host=sender)
        room.invitations.create(sender=sender, recipient=device.user)
        inviting.to_a_room(room=room, sender=sender, recipient=device.user)
