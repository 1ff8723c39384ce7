import logging
import os
from typing import Any

from celery import Celery, Task
from django.db import InterfaceError, OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)


class Chore(Task):  # type: ignore[type-arg]
    """Every task is periodic, so one that meets an outage needs neither a retry nor a traceback."""

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            self.run(*args, **kwargs)
        except (OperationalError, InterfaceError, RedisError) as error:
            logger.error("%s failed and will run again: %r", self.name, error)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("together_uno", task_cls=Chore)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
