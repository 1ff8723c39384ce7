"""Runs the site in scaled mode on loopback, with scratch data: PostgreSQL, Redis, the roles and nginx."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from argparse import REMAINDER, ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_state_path

from deploy.stack import Postgres, Process, Stack, StackError

READY = "The stack is running"


def run(options: Namespace) -> int:
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="uno-stack-") as folder:
        settings = {name: value for name, value in os.environ.items() if name.startswith("UNO_")}
        settings.pop("UNO_DATA_DIR", None)
        stack = Stack(Path(folder), web=options.web, workers=options.workers, port=options.port, env=settings)
        print("Starting…", flush=True)
        with stack:
            lines = [f"  {name:<10}pid {process.pid}" for name, process in stack.processes.items()]
            lines += [f"  {name}={stack.env[name]}" for name in ("DATABASE_URL", "REDIS_URL", "UNO_DATA_DIR")]
            print("\n".join([*lines, f"  Logs: {folder}", f"{READY} at {stack.url}/"]), flush=True)
            while True:
                time.sleep(3600)
    print("Stopped.")
    return 0


def start(options: Namespace) -> int:
    if _background(options.port):
        raise StackError(f"A stack is already running on port {options.port}.")
    note = _note(options.port)
    note.with_suffix(".log").unlink(missing_ok=True)
    arguments = [f"--{name}={getattr(options, name)}" for name in ("port", "web", "workers")]
    command = [sys.executable, "-m", "deploy.stack", "run", *arguments]
    stack = Process(
        command, log=note.with_suffix(".log"), ready_line=READY, process_group=None, start_new_session=True
    )
    stack.launch()
    note.write_text(str(stack.pid))
    stack.wait_until_ready()
    print(stack.output(), end="")
    return 0


def stop(options: Namespace) -> int:
    stack = _background(options.port)
    if stack is None:
        raise StackError(f"No stack was started on port {options.port}.")
    stack.terminate()
    # Where nothing reaps orphans, as in many containers, it stays behind as a zombie.
    with suppress(psutil.NoSuchProcess):
        while stack.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
    _note(options.port).unlink()
    print("Stopped.")
    return 0


def postgres(options: Namespace) -> int:
    if not options.command:
        raise StackError("Name a command, as in: scripts/stack postgres scripts/test")
    with tempfile.TemporaryDirectory(prefix="uno-stack-") as folder:
        database = Postgres(Path(folder), durable=False)
        try:
            database.start()
            env = os.environ | {"TEST_DATABASE_URL": database.database_url}
            return subprocess.run(options.command, env=env).returncode
        finally:
            database.discard()


def _note(port: int) -> Path:
    return user_state_path("together-uno", ensure_exists=True) / f"stack-{port}.pid"


def _background(port: int) -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int(_note(port).read_text()))
        # The id may have gone to another program since.
        if {"deploy.stack", f"--port={port}"} <= set(process.cmdline()):
            return process
    return None


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="scripts/stack", description=__doc__)
    actions = parser.add_subparsers(required=True)
    for action, summary in (
        (run, "run until Ctrl-C (the default)"),
        (start, "run in the background"),
        (stop, "stop what `start` started"),
        (postgres, "run a command with TEST_DATABASE_URL naming a scratch PostgreSQL"),
    ):
        own = actions.add_parser(action.__name__, help=summary)
        own.set_defaults(action=action)
        if action is postgres:
            own.add_argument("command", nargs=REMAINDER)
        else:
            own.add_argument("--port", type=int, default=8000, help="nginx's port (8000)")
        if action in (run, start):
            own.add_argument("--web", type=int, default=2, help="web processes (2)")
            own.add_argument("--workers", type=int, default=2, help="worker processes (2)")
    return parser


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    chosen = _parser().parse_args(sys.argv[1:] or ["run"])
    try:
        sys.exit(chosen.action(chosen))
    except (StackError, OSError) as problem:
        sys.exit(str(problem))
