import logging
import os
import threading
from typing import Any

from celery import Celery, Task
from redis import RedisError

from core.database import DATABASE_TROUBLE

logger = logging.getLogger(__name__)


class Chore(Task):  # type: ignore[type-arg]
    """Every task is periodic: none needs to run twice at once, nor to be retried after an outage."""

    def __init__(self) -> None:
        self._running = threading.Lock()

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        if not self._running.acquire(blocking=False):
            return
        try:
            self.run(*args, **kwargs)
        except (*DATABASE_TROUBLE, RedisError) as error:
            logger.error("%s failed and will run again: %s", self.name, error)
        finally:
            self._running.release()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("together_uno", task_cls=Chore)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
