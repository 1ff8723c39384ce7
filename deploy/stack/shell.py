"""Runs code inside a site, without loading the site anew for each piece."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from deploy.stack.process import StackError

# Text, since the site may be another commit's. Each piece gets a fork, and so leaves nothing behind.
FORKING = """
import contextlib, io, json, os, sys, traceback
from django.db import connections

for line in sys.stdin:
    if os.fork() == 0:
        try:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(json.loads(line), {})
            connections.close_all()
            print(json.dumps({"printed": printed.getvalue()}), flush=True)
        except BaseException:
            print(json.dumps({"failure": traceback.format_exc()}), flush=True)
        os._exit(0)
    if os.wait()[1]:
        sys.exit("The code ended its process.")
"""


class Shell:
    """`command` stands for `manage.py`. The log is `shell.log` in `folder`."""

    def __init__(self, command: Sequence[str], *, env: Mapping[str, str], folder: Path) -> None:
        self.env, self._log = dict(env), folder / "shell.log"
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                [*command, "shell", "--no-imports", "--command", FORKING],
                env=env,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def run(self, code: str) -> str:
        """Returns what it prints."""
        assert self._child.stdin and self._child.stdout
        print(json.dumps(code), file=self._child.stdin, flush=True)
        if not (line := self._child.stdout.readline()):
            raise StackError(f"The shell has ended:\n{self._log.read_text()[-3000:]}")
        answer = json.loads(line)
        if "failure" in answer:
            raise StackError(f"The code failed:\n{answer['failure']}")
        return str(answer["printed"])

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()
