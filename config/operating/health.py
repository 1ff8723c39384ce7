from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from gameplay.matches import uptime
from gameplay.models import Match


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Read by programs and operators, so it is not translated."""
    try:
        Match.objects.exists()
    except Error:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    try:
        cache.has_key("healthz")
    except RedisError:
        return HttpResponse("Redis does not answer\n", "text/plain", status=503)
    if not uptime.current().clock_running:
        return HttpResponse("the clock is not running\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
