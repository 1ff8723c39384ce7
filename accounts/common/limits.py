"""How much one person may do. docs/limits.md lists the same figures."""

import logging
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from redis import RedisError

from accounts.common import clock
from accounts.common.refusals import Refusal

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600

REQUEST_BODY_BYTES = 64 * 1024
SOCKET_MESSAGE_BYTES = 4096
SOCKET_MESSAGE_DEPTH = 4
SOCKET_MESSAGES_PER_SECOND = 100
SOCKET_MESSAGE_BURST = 200
SOCKETS_PER_USER = 20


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


def address(request: HttpRequest) -> str:
    """The server has already replaced this with the proxy's header, if it is told to trust one."""
    return str(request.META.get("REMOTE_ADDR", ""))


GUESTS = Limit("guests", 120, HOUR, _("Too many guests have come from this address. Try again in an hour."))
FRIEND_REQUESTS = Limit("friends", 50, HOUR, _("That is a lot of friend requests. Try again in an hour."))
ROOMS = Limit("rooms", 20, HOUR, _("You have opened a lot of rooms. Try again in an hour."))
INVITATIONS = Limit("invitations", 60, HOUR, _("That is a lot of invitations. Try again in an hour."))
WRONG_CODES = Limit("codes", 300, 10 * MINUTE, _("Too many wrong room codes. Try again in ten minutes."))
CHAT = Limit("chat", 8, 10, _("You are sending messages too fast. Wait a few seconds."))
EMOTES = Limit("emotes", 5, 10, _("You are sending emotes too fast. Wait a few seconds."))
PRACTICE = Limit("practice", 120, HOUR, _("That is a lot of practice matches. Try again in an hour."))
LEAVING = Limit("leaving", 10, MINUTE, _("You have left your seat too often. Wait a minute."))
