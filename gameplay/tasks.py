from celery import shared_task

from gameplay.deeds import counting
from gameplay.matches import sweep as clock_sweep
from gameplay.matches import wrap_up as ended_matches


@shared_task
def sweep() -> None:
    clock_sweep.sweep()


@shared_task
def wrap_up() -> None:
    ended_matches.sweep()
    counting.sweep()
