"""Notes how backups and audits went."""

from contextlib import suppress
from typing import Any

from django.db import Error
from django.dispatch import receiver

from config.models import JobRun
from core import clock
from economy.signals import audited


def note(job: JobRun.Job, *, trouble: str = "") -> None:
    now = clock.now()
    outcome = {"at": now, "trouble": trouble} | ({} if trouble else {"succeeded_at": now})
    # Both jobs are worth doing on a database that is full, read-only or yet to be upgraded.
    with suppress(Error):
        JobRun.objects.update_or_create(job=job, defaults=outcome)


@receiver(audited)
def _note_audit(*, first_finding: str, **_: Any) -> None:
    note(JobRun.Job.AUDIT, trouble=first_finding)
