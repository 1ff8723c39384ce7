import logging
import os
import subprocess
import sys
import threading

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import connection

from accounts.models import User
from config.models import JobRun
from config.operating import backup_folder, jobs

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3600


@shared_task
def back_up() -> None:
    folder = settings.UNO_BACKUP_DIR
    # An empty site may be a mistyped data folder, and must not push the real one's backups out.
    is_wanted = folder and backup_folder.is_due(folder) and User.objects.exists()
    if is_wanted and cache.add("backing-up", True, RETRY_SECONDS):
        # A worker that is stopping would wait for its task, and the site would be down for that long.
        threading.Thread(target=_run_backup, name="backup", daemon=True).start()


def _run_backup() -> None:
    """In a process of its own, since copying PostgreSQL's rows would take the interpreter from the tables."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run([sys.executable, "-P", "-m", "config", "backup"], env=env, capture_output=True)
    if run.returncode:
        lines = run.stderr.decode(errors="replace").strip().splitlines() or [
            f"It ended with {run.returncode}."
        ]
        trouble = lines[-1].removeprefix("CommandError: ")
        logger.error("The nightly backup failed, and will be tried again in an hour. %s", trouble)
        jobs.note(JobRun.Job.BACKUP, trouble=trouble)
        connection.close()
