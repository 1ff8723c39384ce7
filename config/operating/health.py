from math import inf

from django.core.cache import cache
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from redis import RedisError

from config.models import WriteProbe
from core import clock
from gameplay.matches import uptime

# However often it is asked, it writes no more often than this.
VERDICT_HOLDS_SECONDS = 1


class DatabaseCheck:
    """A database that is locked or full still answers a read, so it is judged by a write."""

    def __init__(self) -> None:
        self._verdict, self._holds_until = "", -inf

    def trouble(self) -> str:
        if clock.steady() >= self._holds_until:
            self._verdict = self._try()
            self._holds_until = clock.steady() + VERDICT_HOLDS_SECONDS
        return self._verdict

    def _try(self) -> str:
        try:
            WriteProbe.objects.exists()
        except Error:
            return "the database does not answer"
        try:
            with transaction.atomic():
                WriteProbe.objects.create().delete()
        except Error:
            return "the database does not take writes"
        return ""


_database = DatabaseCheck()


def healthz(request: HttpRequest) -> HttpResponse:
    """Read by programs and operators, so it is not translated."""
    if trouble := _database.trouble():
        return HttpResponse(f"{trouble}\n", "text/plain", status=503)
    try:
        cache.has_key("healthz")
    except RedisError:
        return HttpResponse("Redis does not answer\n", "text/plain", status=503)
    if not uptime.current().clock_running:
        return HttpResponse("the clock is not running\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
