import stat
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
# The line only spares the polling. After this long, SQLite's own lock and time-out take over.
WAIT_IN_LINE_SECONDS = 1

_lines: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite makes a second writer sleep and try again, ever more seldom. While moves are being saved
    all the time, it can miss every gap for seconds. Here it is woken as soon as the first has done.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held: threading.Lock | None = None
        self.execute_wrappers.append(self._in_line)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            _keep_private(str(self.settings_dict["NAME"]))
        return super().get_new_connection(conn_params)

    def _in_line(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
    ) -> Any:
        if not self.connection.in_transaction and sql.startswith(WRITES):
            line = _lines[str(self.settings_dict["NAME"])]
            self._held = line if line.acquire(timeout=WAIT_IN_LINE_SECONDS) else None
        try:
            return execute(sql, params, many, context)
        except OperationalError:
            # Django closes every cursor but this one. Whichever thread collected it would have to wait for
            # this connection, which may by then be waiting for that thread's lock.
            if sql.startswith("BEGIN"):
                context["cursor"].close()
            raise
        finally:
            if not self.connection.in_transaction:
                self._leave_the_line()

    def commit(self) -> None:
        super().commit()
        self._leave_the_line()

    def rollback(self) -> None:
        super().rollback()
        self._leave_the_line()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._leave_the_line()

    def _leave_the_line(self) -> None:
        if held := self._held:
            self._held = None
            held.release()


def _keep_private(database: str) -> None:
    """SQLite makes a database that anyone can read, and gives the files beside it the same mode."""
    # Only a new file is opened here: closing one that SQLite has open would release its locks.
    with suppress(OSError):
        Path(database).touch(mode=0o600, exist_ok=False)
    for file in (Path(database + end) for end in ("", "-wal", "-shm")):
        with suppress(OSError):
            if file.stat().st_mode & stat.S_IRWXO:
                file.chmod(0o600)
