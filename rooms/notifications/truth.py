"""Whether a notification still holds, and is welcome. It is asked before each try."""

from collections.abc import Callable

from django.db.models import Q

from accounts.notification_models import Notification
from gameplay.matches import store
from gameplay.matches.snapshot import Snapshot
from gameplay.models import Seat
from rooms import programmes
from rooms.groups import weekly
from rooms.models import Member, Room
from rooms.models.invitations import Invitation
from rooms.models.tickets import QueueTicket
from rooms.notifications import tables


def holds(notification: Notification) -> bool:
    subject, *details = notification.about.split()
    return CHECKS[subject](notification, *details)


def _invitation(notification: Notification, room_id: str) -> bool:
    room = _still_at(notification, room_id)
    waiting = Invitation.objects.filter(recipient=notification.device.user_id, sender=notification.sender_id)
    return bool(room and waiting.filter(room=room).exists() and _is_heard(notification, room))


def _partner(notification: Notification) -> bool:
    asking = QueueTicket.objects.filter(user=notification.sender_id, partner=notification.device.user_id)
    return asking.filter(dropped="").exists() and _is_heard(notification, None)


def _dealt(notification: Notification, *_which: str) -> bool:
    table = _table_of(notification)
    return bool(table and not table[0].over and not table[0].seat_states[table[1]].acted)


def _turn(notification: Notification, match_id: str, _decisions: str) -> bool:
    table = _table_of(notification)
    if not (table and tables.time_for_turn(*table) and tables.turn_of(*table) == notification.about):
        return False
    return not notification.sender_id or _is_heard(notification, programmes.room_of(int(match_id)))


def _call(notification: Notification, room_id: str) -> bool:
    room = _group_of(notification, room_id)
    return bool(room and room.empty_since is None and _is_heard(notification, room))


def _weekly(notification: Notification, room_id: str, start: str) -> bool:
    room = _group_of(notification, room_id)
    return bool(
        room and room.group and (due := weekly.next_start(room.group)) and f"{due.timestamp():.0f}" == start
    )


def _table_of(notification: Notification) -> tuple[Snapshot, int] | None:
    seat = Seat.objects.filter(user=notification.device.user_id, live=True, removed_at=None).first()
    if seat is None or seat.match.get_absolute_url() != notification.url:
        return None
    try:
        return store.snapshot_of(seat.match), seat.number
    except store.BrokenSnapshot:
        return None


def _still_at(notification: Notification, room_id: str) -> Room | None:
    """Unless it has closed, or has a new link."""
    room = Room.objects.filter(pk=room_id, expired=False).first()
    return room if room and room.get_absolute_url() == notification.url else None


def _group_of(notification: Notification, room_id: str) -> Room | None:
    room = _still_at(notification, room_id)
    return room if room and room.group and room.group.has(notification.device.user) else None


def _is_heard(notification: Notification, room: Room | None) -> bool:
    """To mute someone in any room is to mute their notifications. To mute everyone holds for that room."""
    muting = Q(muted=notification.sender_id) | Q(room=room, all_muted=True)
    return not Member.objects.filter(muting, user=notification.device.user_id).exists()


CHECKS: dict[str, Callable[..., bool]] = {
    "invitation": _invitation,
    "partner": _partner,
    "dealt": _dealt,
    "turn": _turn,
    "call": _call,
    "weekly": _weekly,
}
