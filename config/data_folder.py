"""The folder that holds the SQLite database, the generated secret key and the backups."""

import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config import environment

DATABASE, KEY, BACKUPS = "uno.sqlite3", "secret_key", "backups"


def chosen() -> Path:
    return Path(environment.text("UNO_DATA_DIR") or user_data_path("together-uno")).expanduser().absolute()


def require_site(folder: Path) -> None:
    try:
        (folder / DATABASE).stat()
    except (FileNotFoundError, NotADirectoryError):
        raise ImproperlyConfigured(
            f"There is no site in {folder}. Check UNO_DATA_DIR, or start one with `serve` or `migrate`."
        ) from None
    except OSError as error:
        raise unwritable(folder, error) from None


def secret_key(folder: Path) -> str:
    """The folder's key, made (with the folder) on first use."""
    path = folder / KEY
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linking it into place lets processes that start together agree on one key.
            with suppress(FileExistsError):
                write_privately(path, secrets.token_urlsafe(50), place=os.link)
        return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} is not writable ({error.strerror}). "
        "Fix its permissions, or set UNO_DATA_DIR to another folder."
    )


def write_privately(path: Path, text: str, *, place: Callable[[str, Path], None] = os.replace) -> None:
    """The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
        place(draft.name, path)
