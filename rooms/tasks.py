from celery import shared_task

from accounts.notifications import sending
from rooms.lobby import attendance
from rooms.notifications import groups
from rooms.notifications import tables as live_tables
from rooms.queue import tables


@shared_task
def sweep() -> None:
    tables.sweep()
    attendance.sweep()


@shared_task
def notify() -> None:
    live_tables.sweep()
    groups.sweep()
    sending.sweep()
