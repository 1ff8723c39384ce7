"""Scratch copies of PostgreSQL and Redis, from the system's packages."""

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

SAVED_CLUSTER = "cluster"


def missing_programs(names: Sequence[str] = ("initdb", "redis-server", "nginx")) -> list[str]:
    return [name for name in names if not _find(name)]


class Postgres(Process):
    """Its data lasts through restarts, until `discard`. It takes up a copy saved in `folder`."""

    def __init__(self, folder: Path, *, durable: bool = True, certificate: Path | None = None) -> None:
        programs, port = program("initdb").resolve().parent, free_port()
        # Not under `folder`, which the account that runs it may be unable to enter.
        self._data = Path(tempfile.mkdtemp(prefix="uno-postgres-"))
        options: dict[str, Any] = {"cwd": self._data, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._data, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        if (folder / SAVED_CLUSTER).exists():
            self._copy(folder / SAVED_CLUSTER)
        else:
            self._make(programs / "initdb", options)
        self.database_url = f"postgres://uno@127.0.0.1:{port}/postgres"
        listening = ["-h", "127.0.0.1", "-p", str(port), "-k", "", "-N", "300"]
        if certificate:
            own = Path(shutil.copy(certificate, self._data))
            own.chmod(0o600)
            os.chown(own, self._data.stat().st_uid, -1)
            listening += ["--ssl=on", f"--ssl_cert_file={own}", f"--ssl_key_file={own}"]
        super().__init__(
            [programs / "postgres", "-D", self._data, *listening, "-c", f"fsync={durable}"],
            log=folder / "postgres.log",
            ready_line="ready to accept connections",
            port=port,
            stop_signal=signal.SIGINT,
            **options,
        )

    def _make(self, initdb: Path, options: dict[str, Any]) -> None:
        flags = ["-U", "uno", "-E", "UTF8", "--auth=trust", "--no-sync"]
        made = subprocess.run([initdb, "-D", self._data, *flags], capture_output=True, **options)
        if made.returncode:
            shutil.rmtree(self._data)
            raise StackError(f"initdb failed:\n{made.stderr.decode()}")

    def _copy(self, saved: Path) -> None:
        shutil.copytree(saved, self._data, dirs_exist_ok=True)
        for path in self._data.rglob("*"):
            os.chown(path, self._data.stat().st_uid, -1)

    def save(self, folder: Path) -> None:
        """Stops it, and leaves a copy of its data there."""
        self.stop()
        shutil.copytree(self._data, folder / SAVED_CLUSTER)

    def discard(self) -> None:
        self.crash()
        shutil.rmtree(self._data, ignore_errors=True)

    def crash(self) -> None:
        """Stops at once with no checkpoint, so that the next start has to recover from the log."""
        self.stop(signal.SIGQUIT)


def redis(folder: Path, *, certificate: Path | None = None) -> Process:
    """With a certificate, which holds its key too, it speaks only TLS."""
    port = free_port()
    listening: list[str | Path] = ["--port", str(port)]
    if certificate:
        listening = ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
        listening += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    return Process(
        [program("redis-server"), "--bind", "127.0.0.1", *listening, "--save", ""],
        log=folder / "redis.log",
        ready_line="Ready to accept connections",
        port=port,
        cwd=folder,
    )


def pgbouncer(folder: Path, *, before: Postgres) -> Process:
    """In transaction mode, with its server connections taking turns, so that no session lasts."""
    port = free_port()
    (settings := folder / "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={before.port} user=uno\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    command: list[str | Path] = [program("pgbouncer"), *user, settings]
    return Process(command, log=folder / "pgbouncer.log", ready_line="process up", port=port)


def _find(name: str) -> str | None:
    # Debian keeps PostgreSQL's programs off the path, and nginx off an ordinary user's.
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", *postgres]))


def program(name: str) -> Path:
    if found := _find(name):
        return Path(found)
    package = "postgresql" if name == "initdb" else name
    raise StackError(f"{name} is not installed. On Debian: apt install {package}")
