"""A newly rented server: a system from debootstrap, started by systemd-nspawn."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from bench.trial.network import AUTHORITY_PORT, HERE, NAMESPACE, PROXY_PORT, run
from deploy.stack import Process

PROXY = f"http://{HERE}:{PROXY_PORT}"
ROOTS_LOGIN = {"HOME": "/root", "LANG": "C.UTF-8", "PATH": "/usr/local/bin:/usr/sbin:/usr/bin"}
# Caddy reads the server's Caddyfile through this one, and so knows of no authority but pebble.
CADDYFILE = f"""{{
	cert_issuer acme {{
		dir https://{HERE}:{AUTHORITY_PORT}/dir
		test_dir https://{HERE}:{AUTHORITY_PORT}/dir
	}}
}}
import /etc/caddy/Caddyfile
"""
CADDY_UNIT = """[Service]
ExecStart=
ExecStart=/usr/bin/caddy run --config /etc/trial/Caddyfile
ExecReload=
ExecReload=/usr/bin/caddy reload --config /etc/trial/Caddyfile --force
"""


def bootstrap(folder: Path, *, suite: str, mirror: str) -> None:
    # Every Ubuntu has the script of gutsy, and an older debootstrap lacks the newer names for it.
    script = Path("/usr/share/debootstrap/scripts", suite)
    is_ubuntu = not script.exists() or script.resolve().name == "gutsy"
    ubuntu = ["--components=main,universe"] if is_ubuntu else []
    options = "--variant=minbase", "--include=systemd,systemd-sysv,dbus,ca-certificates,iproute2", *ubuntu
    command = "debootstrap", *options, suite, str(folder), mirror, "gutsy" if is_ubuntu else suite
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


class Server:
    def __init__(self, root: Path) -> None:
        self.root, self.log = root, root.with_suffix(".log")
        # nspawn spreads out in the control group that it starts in, so it gets one of its own.
        top = Path("/sys/fs/cgroup")
        trees = [top] if (top / "cgroup.procs").exists() else [top / "unified", top / "systemd"]
        self._groups = [tree / NAMESPACE for tree in trees]
        joining = "".join(f"mkdir {each} && echo $$ >{each}/cgroup.procs && " for each in self._groups)
        nspawn = (
            'exec systemd-nspawn --directory "$0" --boot --register=no --keep-unit --console=read-only '
            f"--link-journal=no --resolv-conf=off --network-namespace-path=/run/netns/{NAMESPACE}"
        )
        self._nspawn = Process(
            ["sh", "-c", joining + nspawn, root],
            log=root.with_suffix(".console"),
            ready_line="Multi-User System",
            env=os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"},
        )

    def boot(self) -> None:
        self._nspawn.start()
        self.sh("systemctl is-system-running --wait")

    def shut_down(self) -> None:
        self._nspawn.stop()
        run("find", *self._groups, "-depth", "-type", "d", "-delete")

    def sh(self, script: str, *, status: int = 0) -> str:
        """As root at a prompt. Returns all that it prints."""
        (systemd,) = psutil.Process(self._nspawn.pid).children()
        command = "nsenter", "--all", f"--target={systemd.pid}", "bash", "-ec", f"cd; exec 2>&1; {script}"
        ran = subprocess.run(command, env=ROOTS_LOGIN, input="", capture_output=True, text=True, timeout=900)
        with self.log.open("a") as log:
            log.write(f"# {script}\n{ran.stdout}{ran.stderr}")
        assert ran.returncode == status, f"`{script}` ended with {ran.returncode}:\n{ran.stdout}{ran.stderr}"
        return ran.stdout

    def file(self, path: str) -> Path:
        return self.root / path.removeprefix("/")

    def write(self, path: str, text: str) -> None:
        self.file(path).parent.mkdir(parents=True, exist_ok=True)
        self.file(path).unlink(missing_ok=True)
        self.file(path).write_text(text)


@contextmanager
def rented(root: Path, *, system: Path, authorities: Path, index: str, index_trust: Path) -> Iterator[Server]:
    run("cp", "-a", system, root)
    server = Server(root)
    for path, text in {
        "/etc/hosts": "127.0.0.1 localhost\n",
        "/etc/resolv.conf": f"nameserver {HERE}\n",
        "/etc/apt/apt.conf.d/trial": f'Acquire::http::Proxy "{PROXY}";\n',
        "/etc/pip.conf": f"[global]\nproxy = {PROXY}\ncert = /etc/trial/index.crt\n"
        + (f"index-url = {index}\n" if index else ""),
        "/etc/trial/index.crt": index_trust.read_text(),
        "/etc/trial/Caddyfile": CADDYFILE,
        "/etc/systemd/system/caddy.service.d/trial.conf": CADDY_UNIT,
        "/usr/local/share/ca-certificates/trial.crt": authorities.read_text(),
    }.items():
        server.write(path, text)
    try:
        server.boot()
        server.sh("update-ca-certificates")
        try:
            yield server
        finally:
            server.sh("journalctl --no-pager")
    finally:
        server.shut_down()
        shutil.rmtree(root)
