"""Decides what is sent, and what a reply means.

A worker only claims what is due. The waiting is done by a thread of its own, since the workers' few threads
also move the matches on. If the process dies before it has noted a reply, the claim runs out and the
notification goes again, under the same id, which a device does not announce twice.
"""

import logging
import threading
from collections.abc import Iterator
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F

from accounts import signals
from accounts.auth import credentials
from accounts.club import site
from accounts.notification_models import Device, Notification
from accounts.notifications import subscriptions
from accounts.notifications.replies import TIMEOUT_SECONDS, Reply
from accounts.social import blocks, presence
from core import clock
from core.database import DATABASE_TROUBLE

logger = logging.getLogger(__name__)

# With the time-out, this bounds the connections that a silent service can hold.
A_SWEEP = 25
CLAIM = timedelta(seconds=TIMEOUT_SECONDS + 5)
PAUSES = (timedelta(seconds=5), timedelta(seconds=30))
TRIES = len(PAUSES) + 1
DONE = {"due_at": None, "text": "", "url": "", "sender": None}


def sweep() -> None:
    if claimed := claim():
        title = site.current().title
        threading.Thread(target=_send_and_note, args=(claimed, title), name="push", daemon=True).start()


def claim() -> list[Notification]:
    now = clock.now()
    due = Notification.objects.filter(due_at__lte=now)
    if not (found := list(due.order_by("expires_at").prefetch_related("device")[:A_SWEEP])):
        return []
    logins = credentials.usual_logins({each.device.session_id for each in found})
    ended = {
        each.device_id
        for each in found
        if each.device.session_id not in logins or not subscriptions.is_allowed(each.device.endpoint)
    }
    wanted = _wanted([each for each in found if each.device_id not in ended])
    Device.objects.filter(pk__in=ended).delete()
    with transaction.atomic():
        due.filter(pk__in=[each.pk for each in found if each not in wanted]).update(**DONE)
        # Asked again under a lock, so that of two workers only one has it.
        still_due = due.filter(pk__in=[each.pk for each in wanted]).select_for_update(skip_locked=True)
        ours = set(still_due.values_list("pk", flat=True))
        due.filter(pk__in=ours).update(due_at=now + CLAIM, tries=F("tries") + 1)
    return [each for each in wanted if each.pk in ours]


def _wanted(found: list[Notification]) -> list[Notification]:
    user_ids = {each.device.user_id for each in found}
    looking = set(presence.looking().filter(user__in=user_ids).values_list("user", flat=True))
    blocked = set(blocks.pairs_among(user_ids))
    return [
        each
        for each in found
        if each.tries < TRIES and each.expires_at > clock.now() and each.kind in each.device.kinds
        if each.device.user_id not in looking and (each.device.user_id, each.sender_id) not in blocked
        if all(holds for _, holds in signals.notifying.send(Notification, notification=each))
    ]


def send(claimed: list[Notification], title: str) -> Iterator[list[Reply]]:
    # Its libraries take 9 MB, which a site where nobody subscribes is spared.
    from accounts.notifications import posting

    return posting.post_all(claimed, title)


def _send_and_note(claimed: list[Notification], title: str) -> None:
    for replies in send(claimed, title):
        try:
            note(replies)
        except DATABASE_TROUBLE as error:
            logger.warning("A push service's replies were not noted: %s", error)
        finally:
            # It goes back to the pool while the slower replies are waited for.
            connection.close()


@transaction.atomic
def note(replies: list[Reply]) -> None:
    now = clock.now()
    # In one order, and each device before its notification, as every other writer takes them.
    for reply in sorted(replies, key=lambda each: each.notification.device_id):
        sent = reply.notification
        device = Device.objects.filter(pk=sent.device_id, endpoint=sent.device.endpoint)
        if reply.ends_the_subscription:
            device.delete()
            continue
        device.update(tried_at=now, trouble=reply.trouble)
        if reply.trouble:
            logger.warning("The push service %s failed: %s", sent.device.service, reply.trouble)
        own = Notification.objects.filter(pk=sent.pk)
        if reply.may_pass and sent.tries < len(PAUSES):
            own.update(due_at=min(now + max(PAUSES[sent.tries], reply.retry_after), sent.expires_at))
        else:
            own.update(**DONE)
