"""Tables at which nobody moves, to see how late the site times them out."""

import json
from typing import Any

from bench.traffic.tables import open_socket


async def watch(url: str, seeded: dict[str, Any], lateness_ms: list[float]) -> None:
    path = f"/ws/matches/{seeded['match']}/?format=json"
    socket = await open_socket(url, path, seeded["sessions"][0])
    try:
        deadline = json.loads(await socket.recv())["deadline"]
        async for message in socket:
            state = json.loads(message)
            if state["events"][0]["kind"] == "timed_out":
                lateness_ms.append(state["now"] - deadline)
            deadline = state["deadline"]
    finally:
        await socket.close()
