"""Stores a notification with the change that makes it true. Nothing here waits for a push service."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import translation

from accounts.models import User
from accounts.notification_models import Device, Notification, NotificationKind
from core import clock


def put(
    *,
    user_ids: Iterable[int],
    kind: NotificationKind,
    about: str,
    words: Callable[[], str],
    url: str,
    lasts: timedelta,
    sender: User | None = None,
    again: bool = False,
) -> None:
    """It replaces the one before of its kind. One that is `about` the same goes once, unless `again`.

    `words` is called in each device's language. Before each try, the signal `notifying` asks if it is true.
    """
    earlier = Notification.objects.filter(kind=kind)
    told = (earlier.none() if again else earlier.filter(about=about)).values("device")
    if not (devices := _wanting(Device.objects.filter(user__in=user_ids).exclude(pk__in=told), kind)):
        return
    now = clock.now()
    shared = {
        "kind": kind,
        "about": about,
        "url": url,
        "sender": sender,
        "due_at": now,
        "expires_at": now + lasts,
    }
    with transaction.atomic():
        # A device that goes meanwhile must not fail the change that is being told of.
        held = list(
            Device.objects.filter(pk__in=[each.pk for each in devices]).order_by("pk").select_for_update()
        )
        earlier.filter(device__in=held).exclude(device__in=told).delete()
        Notification.objects.bulk_create(
            [Notification(device=each, text=_in(each.language, words), **shared) for each in held],
            ignore_conflicts=True,
        )


def reachable(user_ids: Iterable[int], kind: NotificationKind) -> set[int]:
    return {each.user_id for each in _wanting(Device.objects.filter(user__in=user_ids), kind)}


def _wanting(devices: Iterable[Device], kind: NotificationKind) -> list[Device]:
    return [each for each in devices if kind in each.kinds]


def _in(language: str, words: Callable[[], str]) -> str:
    with translation.override(language):
        return words()
