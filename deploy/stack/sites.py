"""The whole site as real processes: one (`Embedded`), or many behind nginx (`Stack`)."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from urllib.request import ProxyHandler, build_opener

from deploy.stack import proxies, services
from deploy.stack.process import START_SECONDS, Process, StackError, free_port
from deploy.stack.shell import Shell

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
NOT_INHERITED = ("UNO_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
# What each is given beside a port and the application.
STOCK_SERVERS = {"daphne": [], "uvicorn": ["--no-proxy-headers"]}


class Site:
    """`folder` takes the logs and the data. `env` adds settings, and `command` stands for `manage.py`."""

    def __init__(
        self,
        folder: Path,
        *,
        port: int | None = None,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] = MANAGE,
    ) -> None:
        self.folder, self.port, self.command = folder.resolve(), port or free_port(), list(command)
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.env |= {"UNO_DATA_DIR": str(self.folder / "data"), **(env or {})}
        # A scratch site needs no backups, but an earlier release would refuse this value.
        is_another_commit = self.command[-1].endswith("manage.py") and self.command[-1] != MANAGE[-1]
        if not is_another_commit:
            self.env.setdefault("UNO_BACKUP_DIR", "off")
        self.processes: dict[str, Process] = {}
        self.metrics_urls: dict[str, str] = {}
        self._cleanup = ExitStack()
        self._shell: Shell | None = None
        self._one_caller = threading.Lock()

    def start(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._start_processes()
            self.wait_until_healthy()
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self) -> None:
        self._close_shell()
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def role(self, name: str) -> list[Process]:
        """Every process that does the work of `web`, `worker` or `beat`."""
        return [each for key, each in self.processes.items() if key.startswith((name, "server"))]

    def manage(self, *arguments: str) -> str:
        """Runs a management command with the site's settings, and returns what it prints."""
        # Celery puts the working folder first on the path, where it could hide another commit's code.
        command = [*self.command, *arguments]
        run = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True)
        if run.returncode:
            raise StackError(f"{arguments[0]} failed:\n{run.stdout}{run.stderr}")
        return run.stdout

    def python(self, code: str) -> str:
        """Runs code inside the site, and returns what it prints."""
        with self._one_caller:
            if not self._shell or self._shell.env != self.env:
                self._close_shell()
                self._shell = Shell(self.command, env=self.env, folder=self.folder)
            return self._shell.run(code).strip()

    def call(self, function: str, *arguments: object) -> Any:
        """Calls a function, named by its dotted path, inside the site. Its result comes back as JSON."""
        code = f"import json, pkgutil; print(json.dumps(pkgutil.resolve_name({function!r})(*{arguments!r})))"
        return json.loads(self.python(code))

    def enrol(self, names: Sequence[str]) -> list[str]:
        """Makes members with their welcome gold, and returns a session key for each."""
        return list(self.call("deploy.stack.members.enrol", list(names)))

    def is_healthy(self) -> bool:
        try:
            build_opener(ProxyHandler({})).open(f"{self.url}/healthz", timeout=5).close()
        except OSError:
            return False
        return True

    def wait_until_healthy(self) -> None:
        end = time.monotonic() + START_SECONDS
        while not self.is_healthy():
            if time.monotonic() > end:
                raise StackError(f"The site did not become healthy. Its logs are in {self.folder}.")
            time.sleep(0.1)

    def _close_shell(self) -> None:
        if self._shell:
            self._shell.close()
        self._shell = None

    def _start_processes(self) -> None:
        raise NotImplementedError

    def _serve(self, name: str, *arguments: str, port: int | None = None) -> Process:
        metrics = f"127.0.0.1:{free_port()}"
        self.metrics_urls[name] = f"http://{metrics}/metrics"
        listening = ["--port", str(port)] if port else []
        command = [*self.command, "serve", *arguments, *listening, "--metrics", metrics]
        log = self.folder / f"{name}.log"
        return Process(command, log=log, ready_line=" is running", port=port, env=self.env, cwd=self.folder)

    def _run(self, **together: Process) -> None:
        """Starts these side by side. They stop before whatever was started earlier."""
        self.processes |= together
        for each in together.values():
            self._cleanup.callback(each.wait)
        for each in together.values():
            self._cleanup.callback(each.ask_to_stop)
            each.launch()
        for each in together.values():
            each.wait_until_ready()


class Embedded(Site):
    """Its one process is named `server`."""

    def _start_processes(self) -> None:
        self._run(server=self._serve("server", port=self.port))


class Stack(Site):
    """Its processes are named postgres, redis, web1…, worker1…, beat and nginx.

    `server` runs the web role: `serve`, or one of STOCK_SERVERS.
    """

    def __init__(
        self,
        folder: Path,
        *,
        web: int = 2,
        workers: int = 2,
        server: str = "serve",
        port: int | None = None,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] = MANAGE,
    ) -> None:
        super().__init__(folder, port=port, env=env, command=command)
        self._web, self._workers, self._server = web, workers, server

    def _start_processes(self) -> None:
        self.postgres = services.Postgres(self.folder)
        self._cleanup.callback(self.postgres.discard)
        self._run(postgres=self.postgres, redis=services.redis(self.folder))
        self.env |= {
            "DATABASE_URL": self.postgres.database_url,
            "REDIS_URL": f"redis://127.0.0.1:{self.processes['redis'].port}/0",
            "UNO_TRUSTED_PROXIES": "127.0.0.1",
        }
        parts = {"beat": self._serve("beat", "--role", "beat")}
        for name in (f"web{number + 1}" for number in range(self._web)):
            parts[name] = self._web_process(name, free_port())
        for name in (f"worker{number + 1}" for number in range(self._workers)):
            parts[name] = self._serve(name, "--role", "worker")
        self._run(**parts)
        self._run(nginx=proxies.nginx(self.folder, port=self.port, upstreams=self.role("web")))

    def _web_process(self, name: str, port: int) -> Process:
        if self._server == "serve":
            return self._serve(name, "--role", "web", port=port)
        flags = STOCK_SERVERS[self._server]
        command = [sys.executable, "-m", self._server, *flags, "--port", str(port), "config.asgi:application"]
        log = self.folder / f"{name}.log"
        # Daphne says nothing as it starts, so only the site's health tells that it is ready.
        return Process(command, log=log, ready_line="", port=port, env=self.env, cwd=ROOT)
