"""What daphne does with each connection's bytes, where we need it to differ."""

import asyncio
import socket
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.web import http

from config.traffic.listener import Listener
from config.traffic.turning_away import too_long
from core import limits

# Above our own limit, so that a message a little too large gets a reason rather than a cut line.
LARGEST_FRAME = 32 * limits.SOCKET_MESSAGE_BYTES
LARGEST_BODY = 4 * limits.REQUEST_BODY_BYTES
LARGEST_HEAD = 16 * 1024
LINGER_SECONDS = 2
SEND_BUFFER_BYTES = 64 * 1024
STALL_SECONDS = 5
TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class StallGuard:
    """Twisted pauses a transport's producer while its peer is behind. One that stays behind is cut off."""

    __slots__ = ("_timer", "_transport")

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._timer: asyncio.TimerHandle | None = None

    def pauseProducing(self) -> None:
        self._timer = self._timer or twisted_loop.call_later(STALL_SECONDS, self._transport.abortConnection)

    def resumeProducing(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    stopProducing = resumeProducing


class AnsweringChannel(http.HTTPChannel):
    """Twisted hangs up on an address or headers that are too long, and a browser then blames the network."""

    MAX_LENGTH = totalHeadersSize = LARGEST_HEAD
    _refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self._refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        if self._receivedHeaderSize + len(line) > LARGEST_HEAD:
            self.lineLengthExceeded(line)
        elif not self._refused:
            super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        transport: Any = self.transport
        if not self._refused:
            self._refused = True
            transport.write(too_long(is_the_address=not self._receivedHeaderSize))
            # To close while the rest is unread would reset the connection, and lose the answer.
            twisted_loop.call_later(LINGER_SECONDS, transport.loseConnection)


class WatchfulServer(Server):  # type: ignore[misc]
    """Daphne alone would buffer without limit: for a client that never reads, and for an endless body."""

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        _guard_the_door(port)
        port.factory.protocol = lambda: http._GenericHTTPChannelProtocol(AnsweringChannel())  # type: ignore[no-untyped-call]

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            transport = protocol.transport
            transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            transport.unregisterProducer()
            transport.registerProducer(StallGuard(transport), streaming=True)
            # Its result would be the protocol itself: another cycle like those below.
            protocol.is_closed.addCallback(lambda _: None)
        elif isinstance(protocol, WebRequest):
            _limit_body(protocol)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        # Cycles would keep 20 KB for each closed socket until the next full collection, which is seldom.
        if isinstance(protocol, WebRequest):
            vars(protocol).pop("handleContentChunk", None)
            became_a_socket = protocol.transport is None
            if became_a_socket:
                protocol.channel.requests.clear()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("text") and protocol.state == WebSocketProtocol.STATE_OPEN:
            send_at_once(protocol.transport, message["text"])
        else:
            await super().handle_reply(protocol, message)


def send_at_once(transport: Any, text: str) -> None:
    """Twisted would first ask the loop whether the socket has room, which costs more than the sending."""
    frame = PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True).payloadHybi
    backlog = transport.dataBuffer or transport._tempDataLen
    sent = transport.writeSomeData(frame) if transport.connected and not backlog else 0
    # What did not go takes the usual way, where a lost connection is noticed too.
    if sent != len(frame):
        transport.write(frame[sent:] if isinstance(sent, int) else frame)


def _guard_the_door(port: Any) -> None:
    port.socket = Listener(fileno=port.socket.detach())
    port.socket.setblocking(False)
    port.fileno = port.socket.fileno


def _limit_body(request: Any) -> None:
    # Twisted spools a whole body to disk before Django can refuse it, and daphne fixes the request's class.
    def keep(chunk: bytes) -> None:
        if request.content.tell() + len(chunk) <= LARGEST_BODY:
            request.content.write(chunk)
        elif not request.transport.disconnecting:
            request.requestReceived = lambda *_: None
            request.transport.write(TOO_LARGE)
            request.loseConnection()

    request.handleContentChunk = keep
