"""A backup and its key as one ZIP file, since a browser downloads one file at a time."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, UnsupportedOperation
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

from django.core.management import CommandError

from config.operating import backups

STEP_BYTES = 64 * 1024


class _Outlet(BytesIO):
    def tell(self) -> int:
        """So ZipFile never goes back to what has been sent."""
        raise UnsupportedOperation

    def take(self) -> bytes:
        written = self.getvalue()
        self.truncate(self.seek(0))
        return written


def packed(backup: Path) -> Iterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w") as bundle:
        for path in filter(Path.exists, (backups.key_of(backup), backup)):
            entry = ZipInfo.from_file(path, path.name)
            entry.compress_type = ZIP_DEFLATED
            with path.open("rb") as source, bundle.open(entry, "w") as target:
                while step := source.read(STEP_BYTES):
                    target.write(step)
                    yield outlet.take()
    yield outlet.take()


@contextmanager
def unpacked(given: Path) -> Iterator[Path]:
    """The backup, with its key beside it. Safari unpacks a download, and people zip it again or rename it."""
    if given.is_dir():
        yield _backup_in(given, given)
        return
    with given.open("rb") as file, tempfile.TemporaryDirectory() as folder:
        # Unlike is_zipfile, this knows one that was cut short.
        if file.read(2) != b"PK":
            yield given
            return
        try:
            with ZipFile(file) as bundle:
                bundle.extractall(folder, [name for name in bundle.namelist() if ".sqlite3" in name])
        except (BadZipFile, ZlibError, EOFError, RuntimeError, ValueError) as error:
            raise CommandError(f"{given} cannot be unpacked ({error}). Download it again.") from None
        yield _backup_in(Path(folder), given)


def _backup_in(folder: Path, given: Path) -> Path:
    # A Mac adds a hidden twin of each file.
    if len(found := list(folder.rglob("[!.]*.sqlite3"))) != 1:
        raise CommandError(f"{given} holds {len(found)} backups, and a download from the dashboard has one.")
    return found[0]
