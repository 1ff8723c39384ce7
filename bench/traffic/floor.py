"""The least that daphne can do for a move: pass a message of a given size to a table's sockets."""

from collections import defaultdict
from typing import Any

_tables: defaultdict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    table, text = _tables[scope["path"]], "x" * int(scope["path"].rpartition("/")[2])
    await receive()
    table.append(send)
    await send({"type": "websocket.accept"})
    while (await receive())["type"] == "websocket.receive":
        for each in table:
            await each({"type": "websocket.send", "text": text})
    table.remove(send)
