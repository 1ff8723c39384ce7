"""How sending has gone, from what was noted. It contacts nobody."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from accounts.notification_models import Device
from core import clock

RECENT = timedelta(days=1)


class Failing(NamedTuple):
    host: str
    devices: int
    trouble: str


def devices() -> int:
    return Device.objects.count()


def failing_services() -> list[Failing]:
    """Those at which the latest try failed for every device that was tried lately."""
    tried = Device.objects.filter(tried_at__gt=clock.now() - RECENT).order_by("tried_at")
    troubles = defaultdict(list)
    for device in tried.only("endpoint", "trouble"):
        troubles[device.service].append(device.trouble)
    return [Failing(host, len(each), each[-1]) for host, each in sorted(troubles.items()) if all(each)]
