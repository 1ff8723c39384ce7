"""Scratch copies of PostgreSQL, Redis and nginx, from the system's packages."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deploy.stack.process import Process, StackError, free_port

NGINX_SITE = Path(__file__).resolve().parent.parent / "nginx" / "together-uno.conf"
NGINX_MAIN = """\
daemon off;
{user}
pid nginx.pid;
error_log stderr notice;
events {{ worker_connections 16384; }}
http {{
    access_log off;
    {temporary_paths}
    include "{site}";
}}
"""


def missing_programs(names: Sequence[str] = ("initdb", "redis-server", "nginx")) -> list[str]:
    return [name for name in names if not _find(name)]


class Postgres(Process):
    """Its data lasts through restarts, until `discard`."""

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        programs, port = _program("initdb").resolve().parent, free_port()
        # Not under `folder`, which the account that runs it may be unable to enter.
        self._data = Path(tempfile.mkdtemp(prefix="uno-postgres-"))
        options: dict[str, Any] = {"cwd": self._data, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._data, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        initdb: list[str | Path] = [programs / "initdb", "-D", self._data, "-U", "uno", "-E", "UTF8"]
        made = subprocess.run([*initdb, "--auth=trust", "--no-sync"], capture_output=True, **options)
        if made.returncode:
            shutil.rmtree(self._data)
            raise StackError(f"initdb failed:\n{made.stderr.decode()}")
        self.database_url = f"postgres://uno@127.0.0.1:{port}/postgres"
        listening = ["-h", "127.0.0.1", "-p", str(port), "-k", "", "-N", "300"]
        super().__init__(
            [programs / "postgres", "-D", self._data, *listening, "-c", f"fsync={durable}"],
            log=folder / "postgres.log",
            ready_line="ready to accept connections",
            port=port,
            stop_signal=signal.SIGINT,
            **options,
        )

    def discard(self) -> None:
        self.crash()
        shutil.rmtree(self._data, ignore_errors=True)

    def crash(self) -> None:
        """Stops at once with no checkpoint, so that the next start has to recover from the log."""
        self.stop(signal.SIGQUIT)


def redis(folder: Path) -> Process:
    port = free_port()
    return Process(
        [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""],
        log=folder / "redis.log",
        ready_line="Ready to accept connections",
        port=port,
        cwd=folder,
    )


def nginx(folder: Path, *, port: int, upstreams: Sequence[Process]) -> Process:
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    main = NGINX_MAIN.format(
        user="user root;" if os.geteuid() == 0 else "",
        temporary_paths=" ".join(f"{kind}_temp_path nginx-temp;" for kind in kinds),
        site=NGINX_SITE,
    )
    (folder / "nginx.conf").write_text(main)
    (folder / "uno-listen.conf").write_text(f"listen 127.0.0.1:{port} backlog=4096;\n")
    servers = [f"server 127.0.0.1:{each.port} max_fails=0;\n" for each in upstreams]
    (folder / "uno-web.conf").write_text("".join(servers))
    return Process(
        [
            _program("nginx"),
            "-p",
            folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
            "-g",
            "worker_rlimit_nofile 16384;",
        ],
        log=folder / "nginx.log",
        ready_line="start worker process ",
        port=port,
    )


def _find(name: str) -> str | None:
    # Debian keeps PostgreSQL's programs off the path, and nginx off an ordinary user's.
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", *postgres]))


def _program(name: str) -> Path:
    if found := _find(name):
        return Path(found)
    raise StackError(f"{name} is not installed. On Debian: apt install postgresql redis-server nginx")
