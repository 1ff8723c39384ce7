from random import Random
from unittest.mock import Mock

import pytest
from twisted.internet.abstract import FileDescriptor
from twisted.internet.main import CONNECTION_LOST

from config.compat.daphne import send_at_once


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
