"""One line for each record, as text or JSON, with the id of the match that it is about."""

import json
import logging
from datetime import UTC, datetime

# While Redis or the database is away, these say so several times a second.
REPETITIVE = (
    "core.background",
    "core.relay",
    "celery.worker.consumer",
    "channels_redis",
    "config.celery",
    "config.compat.celery",
    "psycopg.pool",
)
QUIET_SECONDS = 10


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        about = f" match={record.match}" if hasattr(record, "match") else ""
        return f"{_time(record)} {record.levelname} {record.name}{about}: {record.message}"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _time(record),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if hasattr(record, "match"):
            line["match"] = record.match
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


class Repeats(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._last_shown: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith(REPETITIVE):
            return True
        place = record.pathname, record.lineno
        if abs(record.created - self._last_shown.get(place, 0)) < QUIET_SECONDS:
            return False
        self._last_shown[place] = record.created
        return True


def is_no_abandoned_request(record: logging.LogRecord) -> bool:
    """Since Python 3.14, asyncio reports a request's thread that was cancelled because its visitor left."""
    return not record.getMessage().startswith("CancelledError exception in shielded future")


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
