"""Each private name that config/compat/ relies on is still there. Other tests show that it works."""

import inspect

import pytest
from autobahn.websocket.protocol import PreparedMessage, WebSocketProtocol
from celery.beat import Scheduler
from celery.concurrency.base import BasePool
from celery.concurrency.thread import TaskPool
from celery.worker.consumer import Consumer
from daphne import http_protocol, server, ws_protocol
from kombu.transport import redis
from twisted.internet import tcp
from twisted.internet.abstract import FileDescriptor
from twisted.web import http

RELIED_ON = [
    (Scheduler.tick, "self._heap"),
    (Scheduler.tick, "adjust = self.adjust"),
    (Scheduler.tick, "self.apply_entry(entry, producer="),
    (Scheduler, "self._ensure_connected()"),
    (Consumer, "self.ensure_connected("),
    (BasePool.apply_async, "self.on_apply("),
    (TaskPool, "self.executor = ThreadPoolExecutor("),
    (redis.Channel, "def client(self)"),
    (FileDescriptor.write, "self._tempDataLen += len(data)"),
    (FileDescriptor.doWrite, "self.dataBuffer"),
    (tcp.Port.doRead, "self.socket"),
    (tcp.Port.startListening, "self.fileno = self.socket.fileno"),
    (tcp._accept, "listener.accept()"),
    (server.Server.run, "self.listen_success"),
    (PreparedMessage, "self.payloadHybi"),
    (WebSocketProtocol, "self.is_closed = "),
    (http.HTTPChannel, ".handleContentChunk"),
    (http.HTTPChannel, ".requestReceived("),
    (http.HTTPChannel, "self._receivedHeaderSize += len(line)"),
    (http.HTTPFactory.protocol, "_GenericHTTPChannelProtocol(HTTPChannel())"),
    (http.HTTPChannel, "self.requests.append("),
    (http_protocol.WebRequest.__init__, "self.server.protocol_connected(self)"),
    (http_protocol.WebRequest, "self.server.protocol_disconnected(self)"),
    (ws_protocol.WebSocketProtocol.onConnect, "self.server.protocol_connected(self)"),
    (server.Server.create_application, "self.handle_reply, protocol"),
]


@pytest.mark.parametrize(("owner", "use"), RELIED_ON, ids=[use for _owner, use in RELIED_ON])
def test_the_library_still_has_it(owner, use):
    assert use in inspect.getsource(owner)
