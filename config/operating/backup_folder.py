"""UNO_BACKUP_DIR: a backup for each night, each with the secret key beside it, and only the newest kept."""

import os
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.timezone import get_default_timezone

from config import data_folder
from config.operating import backups
from core import clock

NAME = "uno-%Y-%m-%dT%H%M%SZ.sqlite3"
# Only files that are named like ours are ever deleted.
NAMES = "uno-####-##-##T######Z.sqlite3".replace("#", "[0-9]")
# In the site's time zone, after the audit.
HOUR, MINUTE = 4, 30
ABANDONED_AFTER = timedelta(days=1)


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"UNO_BACKUP_DIR must be a folder that the site can write to ({folder}: {error.strerror})."
        ) from None


def is_due(folder: Path) -> bool:
    """So a machine that is off at night catches up when it wakes."""
    now = clock.now().astimezone(get_default_timezone())
    night = now.replace(hour=HOUR, minute=MINUTE, second=0, microsecond=0)
    if night > now:
        night -= timedelta(days=1)
    return not any(_name_at(night) <= each.name <= _name_at(now) for each in folder.glob(NAMES))


def add_to(folder: Path) -> Path:
    """Older backups go only once the new one has passed its check."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.back_up(path=(path := folder / _name_at(clock.now())))
    _write_privately(key_of(path), settings.SECRET_KEY)
    others = sorted(set(folder.glob(NAMES)) - {path}, reverse=True)
    for old in others[settings.UNO_BACKUP_KEEP - 1 :]:
        old.unlink(missing_ok=True)
        key_of(old).unlink(missing_ok=True)
    for draft in folder.glob(f"{backups.DRAFT}*"):
        if datetime.fromtimestamp(draft.stat().st_mtime, UTC) < clock.now() - ABANDONED_AFTER:
            shutil.rmtree(draft, ignore_errors=True)
    return path


def key_of(backup: Path) -> Path:
    return backup.parent / f"{backup.name}.{data_folder.KEY}"


def adopt_key(key: str) -> None:
    _write_privately(settings.UNO_DATA_DIR / data_folder.KEY, key)


def _name_at(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(NAME)


def _write_privately(path: Path, text: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
