"""Carries the bus between processes, over one channel of the Redis pub/sub layer per process."""

import asyncio
import logging
import threading
import uuid
from collections import deque
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

from core.background import spawn

logger = logging.getLogger(__name__)

Message = dict[str, Any]
OUTBOX_SIZE = 10_000
RETRY_SECONDS = 0.5


class Relay:
    def __init__(self, on_message: Callable[[str, Message], object]) -> None:
        self._on_message = on_message
        self._sender = uuid.uuid4().hex
        self._outbox: deque[tuple[str, Message]] = deque(maxlen=OUTBOX_SIZE)
        self._sending = False
        self._wanted: set[str] = set()
        self._changed = asyncio.Event()
        self._listening = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loop_lock = threading.Lock()

    def follow(self, topic: str) -> None:
        self._wanted.add(topic)
        self._changed.set()
        if not self._listening:
            self._listening = True
            self._loop = self._loop or asyncio.get_running_loop()
            spawn(self._keep_subscriptions())

    def unfollow(self, topic: str) -> None:
        self._wanted.discard(topic)
        self._changed.set()

    def send(self, news: list[tuple[str, Message]]) -> None:
        self._outbox.extend(news)
        self._lasting_loop().call_soon_threadsafe(self._start_sending)

    def _lasting_loop(self) -> asyncio.AbstractEventLoop:
        # The layer keeps one Redis connection per loop, so a process with no sockets gets a loop too.
        with self._loop_lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._loop.run_forever, name="relay", daemon=True).start()
            return self._loop

    def _start_sending(self) -> None:
        if not self._sending:
            self._sending = True
            spawn(self._empty_outbox())

    async def _empty_outbox(self) -> None:
        layer: Any = get_channel_layer()
        try:
            while self._outbox:
                topic, message = self._outbox.popleft()
                await layer.group_send(topic, {"from": self._sender, "topic": topic, "message": message})
        except Exception as error:
            logger.warning("Redis lost %d messages: %s", len(self._outbox) + 1, error)
            self._outbox.clear()
        finally:
            self._sending = False

    async def _keep_subscriptions(self) -> None:
        layer: Any = get_channel_layer()
        channel = None
        followed: set[str] = set()
        while True:
            await self._changed.wait()
            self._changed.clear()
            try:
                if channel is None:
                    channel = await layer.new_channel()
                    spawn(self._receive(layer, channel))
                for topic in self._wanted - followed:
                    await layer.group_add(topic, channel)
                    followed.add(topic)
                for topic in followed - self._wanted:
                    followed.discard(topic)
                    await layer.group_discard(topic, channel)
            except Exception as error:
                logger.warning("Redis refused a subscription: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
                self._changed.set()

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            envelope = await layer.receive(channel)
            if envelope["from"] != self._sender:
                self._on_message(envelope["topic"], envelope["message"])
