"""What every socket of the site does before and around its own work."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import InterfaceError, OperationalError
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.common import bus, identity, limits, messages
from accounts.common.background import in_portions
from accounts.common.middleware import NOT_SAVED
from accounts.common.refusals import Refusal
from accounts.models import User

logger = logging.getLogger(__name__)

# A refused socket closes with 4000 plus the HTTP status that fits, and only this one is worth a retry.
TRY_AGAIN = 4503

open_sockets: dict[int, list["GuardedSocket"]] = {}


class GuardedSocket(AsyncWebsocketConsumer):
    """Checks origin, log-in and limits. Subclasses write `opened`, `handle` and perhaps `closed`.

    Either of the first two may raise Refusal: from `opened` it also closes the socket.
    """

    user: User
    login: identity.Login
    language: str
    wants_json: bool
    _admitted: bool | None

    async def opened(self) -> None: ...

    async def handle(self, message: dict[str, Any]) -> None:
        raise Refusal("malformed", _("The site could not read that message."))

    async def closed(self) -> None: ...

    def listen(self, topic: str, listener: bus.Listener) -> None:
        """Subscribes until this socket closes."""
        bus.subscribe(topic, listener)
        self._subscriptions.append((topic, listener))

    def render(self, template: str, context: dict[str, Any]) -> str:
        with translation.override(self.language):
            return render_to_string(template, context)

    async def refuse(self, refusal: Refusal) -> None:
        if self.wants_json:
            with translation.override(self.language):
                body = {"type": "refused", "reason": refusal.reason, "message": str(refusal.message)}
            await self.send(json.dumps(body))
        else:
            await self.send(self.render("parts/refusal_toast.html", {"refusal": refusal}))

    async def turn_away(self, refusal: Refusal) -> None:
        if self._admitted is not False:
            self._admitted = False
            await self.refuse(refusal)
            await self.close(4000 + refusal.status)

    async def send(self, text: str) -> None:  # type: ignore[override]
        # The peer may vanish between any two sends, and its disconnect message is already on the way.
        with suppress(Disconnected):
            await super().send(text)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and visits the shared sync thread for every message.
        self.scope, self.base_send = scope, send
        self._subscriptions: list[tuple[str, bus.Listener]] = []
        self._allowance = messages.Allowance()
        self._admitted = None
        try:
            await receive()
            await self._admit()
            while (event := await receive())["type"] == "websocket.receive":
                if self._admitted:
                    await self._read(event.get("text"))
        finally:
            await self._release()

    async def _admit(self) -> None:
        request = identity.request_of(self.scope)
        self.language = translation.get_language_from_request(request)
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        self.wants_json = query.get("format") == ["json"]
        await self.accept()
        try:
            self.user, self.login = await database_sync_to_async(identity.identify)(request)
            if len(open_sockets.get(self.user.pk, ())) >= limits.SOCKETS_PER_USER:
                raise Refusal("too_many", _("You have too many tabs open. Close one."), status=429)
            open_sockets.setdefault(self.user.pk, []).append(self)
            self.listen(f"login.{self.user.pk}", self._recheck_login)
            self._admitted = True
            await self.opened()
        except Refusal as refusal:
            await self.turn_away(refusal)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database failed a new socket: %s", error)
            self._admitted = False
            await self.close(TRY_AGAIN)

    async def _read(self, text: str | None) -> None:
        if not self._allowance.take():
            await self.turn_away(Refusal("too_fast", _("That is too many messages at once."), status=429))
            return
        try:
            message = messages.parse(text)
            if message.get("do") == "ping":
                await self.pong()
            else:
                await self.handle(message)
        except Refusal as refusal:
            await self.refuse(refusal)
        except (OperationalError, InterfaceError) as error:
            logger.error("The database failed a socket's message: %s", error)
            await self.refuse(Refusal("not_saved", NOT_SAVED, status=503))

    async def pong(self) -> None:
        await self.send('{"type": "pong"}' if self.wants_json else "<!-- pong -->")

    async def _recheck_login(self, _message: bus.Message) -> None:
        await close_lapsed([self])

    async def _release(self) -> None:
        self._admitted = False
        if not self._subscriptions:
            return
        for topic, listener in self._subscriptions:
            bus.unsubscribe(topic, listener)
        # They point back here, and a cycle would keep all this until the next full collection.
        self._subscriptions.clear()
        open_sockets[self.user.pk].remove(self)
        if not open_sockets[self.user.pk]:
            del open_sockets[self.user.pk]
        await self.closed()


class UnknownSocket(GuardedSocket):
    async def opened(self) -> None:
        raise Refusal("not_found", _("There is nothing at this address."), status=404)


def recheck_login(user_id: int) -> None:
    """Closes the sockets that a log-out, a suspension or a change of secrets has ended."""
    bus.publish_on_commit(f"login.{user_id}", {})


async def close_lapsed(sockets: Iterable[GuardedSocket] | None = None) -> None:
    """Closes those of `sockets` (by default all in this process) whose log-in has ended."""
    every = list(sockets or (socket for own in open_sockets.values() for socket in own))
    async for checked in in_portions(every):
        ended = await database_sync_to_async(identity.lapsed)({socket.login for socket in checked})
        for socket in checked:
            if socket.login in ended:
                await socket.turn_away(identity.not_logged_in())
