"""WatchfulServer with no site behind it and no collector. Each page says what it has done and still holds."""

import gc
import json
import sys
from unittest.mock import patch

import django

django.setup()

from config.compat import daphne  # noqa: E402  (it reads the settings)

sent = patch.object(daphne, "send_at_once", wraps=daphne.send_at_once).start()
accepted = patch.object(daphne.Listener, "accept", autospec=True, side_effect=daphne.Listener.accept).start()


async def application(scope, receive, send):
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": "hello"})
        await receive()
        return
    kinds = [type(each) for each in gc.get_objects()]
    counts = {
        "listener_used": accepted.called,
        "sent_at_once": sent.call_count,
        "sockets": kinds.count(daphne.WebSocketProtocol),
        "requests": kinds.count(daphne.WebRequest),
    }
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": json.dumps(counts).encode()})


if __name__ == "__main__":
    gc.disable()
    endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1"
    daphne.WatchfulServer(application, endpoints=[endpoint]).run()
