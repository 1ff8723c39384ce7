"""Counts how often someone does a thing. Each app keeps its own limits, and the manual lists them all."""

import logging
from dataclasses import dataclass

from django.core.cache import cache
from django.utils.functional import Promise
from redis import RedisError

from core import clock
from core.refusals import Refusal

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600

REQUEST_BODY_BYTES = 64 * 1024
SOCKET_MESSAGE_BYTES = 4096
SOCKET_MESSAGE_DEPTH = 4
SOCKET_MESSAGES_PER_SECOND = 100
SOCKET_MESSAGE_BURST = 200
# How many sockets may be waiting to get in when one more comes. Tables are turned away last.
SOCKETS_WAITING = 300
TABLE_SOCKETS_WAITING = 3000


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    seconds: int
    message: str | Promise

    def take(self, who: object) -> None:
        """Counts one use by `who` (a user id or an address), and refuses the one too many."""
        key = self._key(who)
        try:
            cache.add(key, 0, self.seconds)
            used = cache.incr(key)
        except (RedisError, ValueError):
            logger.warning("Limit %s was not counted: the cache lost it", self.name)
            return
        if used > self.count:
            raise self._refusal()

    def check(self, who: object) -> None:
        """Refuses once `who` has used the limit up, without counting a use."""
        try:
            used = cache.get(self._key(who), 0)
        except RedisError:
            return
        if used >= self.count:
            raise self._refusal()

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}:{clock.now_ms() // 1000 // self.seconds}"

    def _refusal(self) -> Refusal:
        return Refusal("too_many", self.message, status=429)
