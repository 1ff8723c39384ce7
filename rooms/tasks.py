from celery import shared_task

from rooms.lobby import attendance
from rooms.queue import tables


@shared_task
def sweep() -> None:
    tables.sweep()
    attendance.sweep()
