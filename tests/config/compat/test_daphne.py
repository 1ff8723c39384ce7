import subprocess
import sys
from contextlib import suppress
from random import Random
from unittest.mock import Mock

import pytest
import requests
from twisted.internet.abstract import FileDescriptor
from twisted.internet.main import CONNECTION_LOST
from websockets.sync.client import connect

from bench.harness.visitor import wait_until
from config.compat.daphne import send_at_once
from deploy.stack import free_port
from deploy.stack.sites import ROOT


class Line(FileDescriptor):
    """Twisted's own buffering, over a socket that takes as many bytes as `room` says."""

    connected = 1

    def __init__(self, room):
        super().__init__(reactor=Mock())
        self.room, self.received = room, b""

    def writeSomeData(self, data):
        room = self.room()
        if isinstance(room, Exception):
            return room
        self.received += bytes(data[:room])
        return min(room, len(data))


def frame(text):
    return bytes([0x81, len(text.encode())]) + text.encode()


def test_a_socket_with_room_gets_its_message_without_a_turn_of_the_loop():
    line = Line(lambda: 1000)
    send_at_once(line, "민아")
    assert line.received == frame("민아")
    line.reactor.addWriter.assert_not_called()


@pytest.mark.parametrize("seed", range(5))
def test_a_socket_that_falls_behind_gets_every_message_whole_and_in_order(seed):
    chance = Random(seed)
    line = Line(lambda: chance.choice([0, 3, 20, 1000]))
    texts = [f"message {number}" for number in range(200)]
    for text in texts:
        send_at_once(line, text)
        if chance.random() < 0.5:
            line.doWrite()
    line.room = lambda: 100_000
    line.doWrite()
    assert line.received == b"".join(map(frame, texts))


def test_a_lost_connection_is_left_for_the_loop_to_find():
    line = Line(lambda: CONNECTION_LOST)
    send_at_once(line, "hello")
    line.reactor.addWriter.assert_called_once()
    assert line.doWrite() is CONNECTION_LOST


@pytest.fixture
def server():
    port = str(free_port())
    command = [sys.executable, "-m", "tests.config.compat.counting_server", port]
    with subprocess.Popen(command, cwd=ROOT) as process:
        yield f"127.0.0.1:{port}"
        process.kill()


@pytest.mark.processes
def test_the_server_uses_our_listener_and_our_sending_and_frees_what_has_closed(server):
    def counts():
        with suppress(requests.ConnectionError):
            return requests.get(f"http://{server}/", timeout=10).json()

    wait_until(counts, what="the server")
    for _socket in range(3):
        with connect(f"ws://{server}/") as socket:
            assert socket.recv(10) == "hello"
    assert (counts()["listener_used"], counts()["sent_at_once"]) == (True, 3)
    # Daphne lets go of closed connections once a second.
    wait_until(
        lambda: (held := counts())["sockets"] == 0 and held["requests"] <= 1,
        what="nothing to be held",
        seconds=10,
    )
