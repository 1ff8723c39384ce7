"""Where CPython's way of keeping its call stack costs us.

It keeps frames in chunks of 16 KB, which it asks of the system when a call needs one and gives back as that
call returns. A template's loop or a query that works across a chunk's edge so pays for two system calls and
fresh memory each time round: a sixth of a result's page. A chunk that is made for one large frame is up to
twice its size, and all the frames above that one share the rest.
"""

import threading
from collections.abc import Callable

# It gets a chunk of 256 KB, of which only what is used takes memory.
LARGE_FRAME_SLOTS = 2**14


def in_one_chunk(work: Callable[[], None]) -> None:
    work()


in_one_chunk.__code__ = in_one_chunk.__code__.replace(co_stacksize=LARGE_FRAME_SLOTS)


def start_threads_in_one_chunk() -> None:
    """Most of our threads are made by libraries, which offer no way to choose their class."""
    run = threading.Thread.run
    threading.Thread.run = lambda self: in_one_chunk(lambda: run(self))  # type: ignore[method-assign]
