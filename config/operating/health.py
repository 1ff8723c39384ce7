from django.core.cache import cache
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from redis import RedisError

from config.models import WriteProbe
from config.operating import echo
from core import clock, memory
from gameplay.matches import uptime

# However often it is asked, it writes no more often than this.
VERDICT_HOLDS_SECONDS = 1
NO_CLOCK = "the clock is not running"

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


def _trouble() -> str:
    if trouble := _database_trouble():
        return trouble
    try:
        cache.has_key("healthz")
    except RedisError:
        return "Redis does not answer"
    return "" if uptime.current().clock_running else NO_CLOCK


def healthz(request: HttpRequest) -> HttpResponse:
    """Read by programs and operators, so it is not translated."""
    trouble = _trouble()
    status = 503 if trouble else 200
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=status, headers=echo.answer(request))
