"""One program that can be started, stopped, killed, frozen and started again."""

import os
import secrets
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

START_SECONDS = 180
STOP_SECONDS = 20
# Below the ports that systems lend to outgoing connections, so that a restart finds its own still free.
PORTS = range(15_000, 32_000)

_given_out: set[int] = set()


class StackError(Exception):
    pass


def free_port() -> int:
    while True:
        port = secrets.choice(PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _given_out:
                _given_out.add(port)
                return port


class Process:
    """It is ready once it prints `ready_line`. `options` go to Popen."""

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        log: Path,
        ready_line: str,
        port: int | None = None,
        stop_signal: int = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.command, self.log, self.port = list(command), log, port
        self._ready_line, self._stop_signal = ready_line, stop_signal
        # A group of its own keeps a terminal's Ctrl-C for the parent, which stops things in order.
        self._options: dict[str, Any] = {"process_group": 0} | options
        self._child: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int:
        if self._child is None:
            raise StackError(f"{self.log.stem} has not been started.")
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def output(self) -> str:
        """Since its last start."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def launch(self) -> None:
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._options,
            )

    def wait_until_ready(self) -> None:
        end = time.monotonic() + START_SECONDS
        while self._ready_line not in self.output():
            if not self.running or time.monotonic() > end:
                raise StackError(f"{self.log.stem} did not start:\n{self.output()[-3000:]}")
            time.sleep(0.03)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self, how: int | None = None) -> int | None:
        """Returns its exit status."""
        self.ask_to_stop(how)
        return self.wait()

    def ask_to_stop(self, how: int | None = None) -> None:
        self.thaw()
        if self._child:
            self._child.send_signal(how or self._stop_signal)

    def wait(self) -> int | None:
        try:
            return self._child.wait(STOP_SECONDS) if self._child else None
        except subprocess.TimeoutExpired:
            return self.kill()

    def kill(self) -> int | None:
        self._signal_group(signal.SIGKILL)
        return self._child.wait() if self._child else None

    def freeze(self) -> None:
        self._signal_group(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number: int) -> None:
        if self.running:
            os.killpg(self.pid, number)
