"""The listening socket. A crowd waits in the system's backlog, where waiting costs us nothing."""

import errno
import select
import socket
from typing import Any

# Twisted would take hundreds at a time, and they would give up before it had finished any.
ACCEPTS_AT_ONCE = 32
# Only Linux tells of a peer that has closed while its request is still unread.
HUNG_UP = getattr(select, "POLLRDHUP", select.POLLHUP)


class Listener(socket.socket):
    _in_a_row = 0

    def accept(self) -> tuple[socket.socket, Any]:
        """Passes over those who have given up, whose handshakes would keep out those who have not."""
        in_a_row, self._in_a_row = self._in_a_row, 0
        if in_a_row == ACCEPTS_AT_ONCE:
            raise BlockingIOError(errno.EAGAIN, "the rest wait for the loop's next round")
        while True:
            connection, address = super().accept()
            peer = select.poll()
            peer.register(connection, HUNG_UP)
            if not peer.poll(0):
                self._in_a_row = in_a_row + 1
                return connection, address
            connection.close()
