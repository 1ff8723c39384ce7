from celery import shared_task

from gameplay.matches import sweep as clock_sweep


@shared_task
def sweep() -> None:
    clock_sweep.sweep()
