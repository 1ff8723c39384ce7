"""UNO_BACKUP_DIR: a backup for each night, with only the newest kept."""

import errno
import hashlib
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.timezone import get_default_timezone

from config.operating import backups, schema
from core import clock

# The site stops when its disk is full, so a backup must leave this much.
LEFT_FREE_BYTES = 200 * 2**20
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
    first, last = _name_at(night), _name_at(now)
    return not any(first <= each.name <= last for each in _own(folder))


def latest(folder: Path | None) -> Path | None:
    return max(_own(folder), default=None) if folder else None


def add_to(folder: Path) -> Path:
    """Older backups go only once the new one has passed its check."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if shutil.disk_usage(folder).free < schema.database_bytes() + LEFT_FREE_BYTES:
        raise OSError(errno.ENOSPC, "another backup would leave too little of the disk free")
    backups.back_up(path=(path := folder / _name_at(clock.now())))
    others = sorted(set(_own(folder)) - {path}, reverse=True)
    for old in others[settings.UNO_BACKUP_KEEP - 1 :]:
        old.unlink(missing_ok=True)
        backups.key_of(old).unlink(missing_ok=True)
    for draft in folder.glob(f"{backups.DRAFT}*"):
        if datetime.fromtimestamp(draft.stat().st_mtime, UTC) < clock.now() - ABANDONED_AFTER:
            shutil.rmtree(draft, ignore_errors=True)
    return path


def _name_at(moment: datetime) -> str:
    return f"uno-{moment.astimezone(UTC):%Y-%m-%dT%H%M%SZ}-{_mark()}.sqlite3"


def _own(folder: Path) -> list[Path]:
    """Only these are ever deleted. Another site may use the folder, perhaps by a slip in its settings."""
    return list(folder.glob(f"uno-*Z-{_mark()}.sqlite3"))


def _mark() -> str:
    return hashlib.sha256(schema.made_at().isoformat().encode()).hexdigest()[:8]
