"""A backup and its key as one ZIP file, since a browser downloads one file at a time."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

from django.core.management import CommandError

from config.operating import backups

SUFFIX = ".zip"
STEP_BYTES = 64 * 1024


class _Outlet:
    """It cannot seek, so ZipFile never goes back to what has been sent."""

    def __init__(self) -> None:
        self._waiting = BytesIO()
        self.write, self.flush, self.close = self._waiting.write, self._waiting.flush, self._waiting.close

    def take(self) -> bytes:
        written = self._waiting.getvalue()
        self._waiting.seek(0)
        self._waiting.truncate()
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
def unpacked(file: Path) -> Iterator[Path]:
    """The backup, with its key beside it. A file that is no bundle is the backup itself."""
    if file.suffix != SUFFIX:
        yield file
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            with ZipFile(file) as bundle:
                (name,) = [each for each in bundle.namelist() if each.endswith(".sqlite3")]
                backup = Path(bundle.extract(name, folder))
                bundle.extractall(folder, {str(backups.key_of(Path(name)))} & {*bundle.namelist()})
        except (BadZipFile, ZlibError, ValueError):
            raise CommandError(f"{file} is damaged, or is not a backup from the dashboard.") from None
        yield backup
