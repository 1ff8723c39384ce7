"""The disk, and how the last backup and the last audit went."""

import shutil
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from config.models import JobRun
from core import clock

LOW_BYTES, LOW_SHARE = 2**30, 0.05
# Both jobs are nightly.
OVERDUE = timedelta(hours=36)


class Disk(NamedTuple):
    free: int
    size: int

    @property
    def is_low(self) -> bool:
        return self.free < max(LOW_BYTES, LOW_SHARE * self.size)


class JobNews(NamedTuple):
    run: JobRun | None
    needs_attention: bool


def disk_of(folder: Path | None) -> Disk | None:
    """None for a folder that only another machine has."""
    try:
        usage = shutil.disk_usage(folder) if folder else None
    except OSError:
        return None
    return usage and Disk(usage.free, usage.total)


def news_of(job: JobRun.Job) -> JobNews:
    run = JobRun.objects.filter(job=job).first()
    return JobNews(run, run is not None and (bool(run.trouble) or clock.now() - run.at > OVERDUE))
