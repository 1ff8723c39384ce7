"""What must be true before the site takes its first request."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import connection

from config import data_folder
from config.apps import StaticFiles

IDLE_TRANSACTION_SECONDS = 3


@contextmanager
def _folder_lock(name: str, *, wait: bool) -> Iterator[None]:
    """The system releases it when the process dies, however that happens."""
    try:
        settings.UNO_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (settings.UNO_DATA_DIR / name).open("w")
    except OSError as error:
        raise data_folder.unwritable(settings.UNO_DATA_DIR, error) from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise CommandError(
                f"Another server is already using the data folder {settings.UNO_DATA_DIR}. "
                "Stop it, or set UNO_DATA_DIR to another folder."
            ) from None
        yield


def sole_server() -> AbstractContextManager[None]:
    return _folder_lock("server.lock", wait=False)


def limit_idle_transactions() -> None:
    """A frozen process would otherwise hold its matches' and wallets' rows for good."""
    own_limit = "idle_in_transaction" in connection.settings_dict["OPTIONS"].get("options", "")
    if connection.vendor == "postgresql" and not own_limit:
        connection.settings_dict["IDLE_TRANSACTION_SECONDS"] = IDLE_TRANSACTION_SECONDS


def collect_static(say: Callable[[str], None]) -> None:
    stamp, current = Path(settings.STATIC_ROOT) / ".sources", _static_fingerprint()
    with _folder_lock("static.lock", wait=True):
        if not stamp.exists() or stamp.read_text() != current:
            say("Compressing styles and scripts…")
            call_command("collectstatic", verbosity=0, interactive=False, clear=True)
            stamp.write_text(current)


def _static_fingerprint() -> str:
    files = sorted(
        (name, (stat := os.stat(storage.path(name))).st_size, stat.st_mtime_ns)  # noqa: PTH116
        for finder in finders.get_finders()
        for name, storage in finder.list(StaticFiles.ignore_patterns)
    )
    return hashlib.sha256(repr(files).encode()).hexdigest()
