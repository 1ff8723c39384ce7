"""The nightly jobs. Each reads the whole database, so it runs as a command, in a process of its own."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import connection

from accounts.models import User
from config.models import JobRun
from config.operating import backup_folder, jobs

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3600
# Where cores are short, the tables get about ten times the job's share.
NICENESS = 10


@shared_task
def back_up() -> None:
    folder = settings.UNO_BACKUP_DIR
    is_wanted = folder and backup_folder.is_due(folder) and User.objects.exists()
    if is_wanted and cache.add("backing-up", True, RETRY_SECONDS):
        _start(_back_up)


@shared_task
def audit() -> None:
    # A second beat would ask for a second one.
    if cache.add("auditing", True, RETRY_SECONDS):
        _start(_audit)


def _start(job: Callable[[], None]) -> None:
    # A worker that is stopping would wait for its task, and the site would be down for that long.
    threading.Thread(target=job, daemon=True).start()


def _back_up() -> None:
    if trouble := trouble_with("backup"):
        logger.error("The nightly backup failed, and will be tried again in an hour. %s", trouble)
        jobs.note(JobRun.Job.BACKUP, trouble=trouble)
        connection.close()


def _audit() -> None:
    if trouble := trouble_with("audit_ledger"):
        logger.error("The ledger audit failed; `audit_ledger` lists every finding. %s", trouble)


def trouble_with(*command: str) -> str:
    """Runs it. If it fails, that is its first finding, or else its last complaint."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    line = ["nice", f"-n{NICENESS}", sys.executable, "-P", "-m", "config", *command]
    run = subprocess.run(line, env=env, capture_output=True, text=True, errors="replace")
    if not run.returncode:
        return ""
    said = [*run.stdout.splitlines()[:1], *run.stderr.strip().splitlines()[-1:]]
    return said[0].removeprefix("CommandError: ") if said else f"It ended with {run.returncode}."
