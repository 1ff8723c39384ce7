"""A short visit to a table, beside the socket on which someone may be playing."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from bench.drill.client import LINK_TROUBLE, PAGE_SECONDS, Client
from bench.drill.witness import Json


async def in_another_tab(
    person: Client, match: int, do: str | None, *, until: Callable[[Json], bool]
) -> Json | None:
    """The first state that will do, or a refusal. None if the link fails."""
    with suppress(*LINK_TROUBLE):
        link = await person.open_table(match)
        try:
            async with asyncio.timeout(PAGE_SECONDS):
                while True:
                    heard: Json = json.loads(await link.recv())
                    if "reason" in heard or (heard["type"] == "state" and until(heard)):
                        return heard
                    if do:
                        await link.send(json.dumps({"do": do}))
                        do = None
        finally:
            link.transport.abort()
    return None


async def glance(person: Client, match: int) -> Json | None:
    """The table as it stands. None if that cannot be had just now."""
    state = await in_another_tab(person, match, None, until=lambda _state: True)
    return state if state and state["type"] == "state" else None
