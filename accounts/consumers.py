import json

from accounts import nudges
from accounts.identity.sockets import LoggedInSocket
from accounts.social import presence
from core import bus


class SiteSocket(LoggedInSocket):
    """Open on every page of someone logged in: it brings their nudges and shows them as online."""

    async def opened(self) -> None:
        self.listen(nudges.topic(self.user.pk), self._forward)
        await presence.arrive(self.user.pk)

    async def closed(self) -> None:
        presence.leave_soon(self.user.pk)

    async def _forward(self, message: bus.Message) -> None:
        await self.send(json.dumps(message))
