import json

from accounts import nudges
from accounts.auth.sockets import Feed, LoggedInSocket
from accounts.club import announcements
from accounts.social import presence
from core import bus
from core.cache import with_cache

LONGEST_TIMESTAMP = 15


class NewsFeed(Feed):
    """Brings nudges and announcements, and shows a person as online. Its argument: when the page was made."""

    async def opened(self) -> None:
        self.socket.listen(nudges.topic(self.user.pk), self._forward)
        announcements.audience.add(self.socket)
        await presence.arrive(self.user.pk)
        if self.argument.isdecimal() and len(self.argument) <= LONGEST_TIMESTAMP:
            await announcements.catch_up(self.socket, page_made_ms=int(self.argument))
            event = await with_cache(nudges.missed, self.user.pk, since=int(self.argument))
            if event:
                await self._forward({"event": event})

    async def closed(self) -> None:
        announcements.audience.discard(self.socket)
        presence.leave_soon(self.user.pk)

    async def _forward(self, message: bus.Message) -> None:
        await self.socket.send(json.dumps(message))


class SiteSocket(LoggedInSocket):
    """For a page that has no socket of its own to carry its news."""

    def feeds_asked_for(self) -> dict[str, str]:
        return {"news": ""} | super().feeds_asked_for()
