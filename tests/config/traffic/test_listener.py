import socket
import sys
from contextlib import ExitStack

import pytest

from config.traffic.listener import ACCEPTS_AT_ONCE, Listener


@pytest.fixture
def door():
    with ExitStack() as stack:
        listener = stack.enter_context(Listener())
        listener.bind(("127.0.0.1", 0))
        listener.listen(2 * ACCEPTS_AT_ONCE)
        listener.setblocking(False)

        def knock(request):
            client = stack.enter_context(socket.create_connection(listener.getsockname()))
            client.sendall(request)
            return client

        yield knock, lambda: stack.enter_context(listener.accept()[0]).recv(10)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a waiting peer has closed")
def test_those_who_gave_up_while_waiting_are_passed_over(door):
    knock, next_request = door
    knock(b"gone").close()
    knock(b"waiting")
    assert next_request() == b"waiting"


def test_a_crowd_is_taken_a_few_at_a_time_and_nobody_is_lost(door):
    knock, next_request = door
    for number in range(ACCEPTS_AT_ONCE + 1):
        knock(b"%d" % number)
    assert [int(next_request()) for _ in range(ACCEPTS_AT_ONCE)] == list(range(ACCEPTS_AT_ONCE))
    with pytest.raises(BlockingIOError):
        next_request()
    assert int(next_request()) == ACCEPTS_AT_ONCE
