from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.cache import cache
from redis import RedisError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


async def with_cache(
    work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Calls, from the loop, a function that uses the cache. Only Redis can block and needs a thread."""
    if settings.REDIS_URL:
        return await sync_to_async(work, thread_sensitive=False)(*args, **kwargs)
    return work(*args, **kwargs)


def remembered(key: str, read: Callable[[], Result], *, seconds: int) -> Result:
    """What `read` gave within that time. While Redis is away, it is read afresh."""
    try:
        return cast(Result, cache.get_or_set(key, read, seconds))
    except RedisError:
        return read()
