"""Sockets to the ASGI application, in the test's own process."""

from contextlib import asynccontextmanager

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from bench.harness.people import session_cookie
from config import routing

application = routing.site()


@asynccontextmanager
async def socket_to(path, user=None, **headers):
    sent = {"host": "testserver", "origin": "http://testserver"}
    if user:
        sent["cookie"] = await database_sync_to_async(session_cookie)(user)
    sent |= {name.replace("_", "-"): value for name, value in headers.items()}
    socket = WebsocketCommunicator(application, path, [(k.encode(), v.encode()) for k, v in sent.items()])
    await socket.connect(timeout=10)
    try:
        yield socket
    finally:
        await socket.disconnect(timeout=10)
