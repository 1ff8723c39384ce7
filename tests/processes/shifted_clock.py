"""Stands in for manage.py, with a system clock that is off by the seconds written in the file `shift`."""

import time
from datetime import datetime, timedelta
from pathlib import Path

import celery.app.base
import celery.worker.request

from config import cli


def shift():
    return float(Path("shift").read_text() or 0)


class Shifted(type):
    def __instancecheck__(cls, instance):
        return isinstance(instance, datetime)


class ShiftedDatetime(datetime, metaclass=Shifted):
    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + timedelta(seconds=shift())


if __name__ == "__main__":
    real_time = time.time
    time.time = lambda: real_time() + shift()
    # `datetime.now` reads the system's clock in C, so it is replaced where Celery uses it.
    celery.app.base.datetime = celery.worker.request.datetime = ShiftedDatetime
    cli.main()
