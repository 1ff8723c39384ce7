from django.core.cache import cache
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from redis import RedisError

from config.models import WriteProbe
from core import clock, memory
from gameplay.matches import uptime

# However often it is asked, it writes no more often than this.
VERDICT_HOLDS_SECONDS = 1

# With the time until which it holds.
_verdict = memory.Slot[tuple[str, float]]()


def _database_trouble() -> str:
    if _verdict.value is None or clock.steady() >= _verdict.value[1]:
        _verdict.value = _try_the_database(), clock.steady() + VERDICT_HOLDS_SECONDS
    return _verdict.value[0]


def _try_the_database() -> str:
    """One that is locked or full still answers a read, so it is judged by a write."""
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


def healthz(request: HttpRequest) -> HttpResponse:
    """Read by programs and operators, so it is not translated."""
    if trouble := _database_trouble():
        return HttpResponse(f"{trouble}\n", "text/plain", status=503)
    try:
        cache.has_key("healthz")
    except RedisError:
        return HttpResponse("Redis does not answer\n", "text/plain", status=503)
    if not uptime.current().clock_running:
        return HttpResponse("the clock is not running\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
