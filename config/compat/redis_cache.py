"""Django's Redis cache, with one client for the whole process.

Django makes a cache for each asyncio context, so every socket would open a connection of its own. It also
builds a new client for every command.
"""

from functools import cache
from typing import Any

from django.core.cache.backends import redis


class Client(redis.RedisCacheClient):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._only = super().get_client(write=True)

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return self._only


@cache
def _shared(url: str, **options: Any) -> Client:
    return Client([url], **options)


class RedisCache(redis.RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = _shared(server, **params["OPTIONS"])
