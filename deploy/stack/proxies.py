"""nginx and Caddy, run on the files in deploy/ with only their paths and addresses changed."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from deploy.stack.process import Process
from deploy.stack.services import program

DEPLOY = Path(__file__).resolve().parent.parent
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
# It asks nobody for a certificate, and listens on nothing but its own port.
CADDY_OPTIONS = "{\n\tadmin off\n\tauto_https off\n\tservers {\n\t\tprotocols h1 h2\n\t}\n}\n"


def nginx(
    folder: Path, *, port: int, upstreams: Sequence[Process] = (), listen: str = "", web: str = ""
) -> Process:
    """`listen` stands for uno-listen.conf, and `web` or `upstreams` for uno-web.conf."""
    main = (DEPLOY / "nginx" / "nginx.conf").read_text()
    for line, own in {
        "user .*": "user root;" if os.geteuid() == 0 else "",
        "pid .*": "pid nginx.pid; daemon off;",
        "error_log .*": "error_log stderr notice;",
        "worker_processes .*": "worker_processes 1;",
        "access_log .*": "access_log off;",
        "include .*mime.*": " ".join(f"{kind}_temp_path nginx-temp;" for kind in TEMPORARY),
        "include .*conf.d.*": f'include "{DEPLOY / "nginx" / "together-uno.conf"}";',
    }.items():
        main = re.sub(f"^ *{line}", own, main, flags=re.MULTILINE)
    (folder / "nginx.conf").write_text(main)
    (folder / "uno-listen.conf").write_text(listen or f"listen 127.0.0.1:{port} backlog=4096;\n")
    servers = [f"server 127.0.0.1:{each.port} max_fails=0;\n" for each in upstreams]
    (folder / "uno-web.conf").write_text(web or "".join(servers))
    return Process(
        [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"],
        log=folder / "nginx.log",
        ready_line="start worker process ",
        port=port,
    )


def caddy(folder: Path, *, port: int, upstreams: Sequence[Process], certificate: Path) -> Process:
    """At https://localhost:PORT. The certificate's file holds its key too."""
    site = (DEPLOY / "caddy" / "Caddyfile").read_text()
    own = f'localhost:{port} {{\n\tbind 127.0.0.1\n\ttls "{certificate}" "{certificate}"'
    site = site.replace("uno.example.org {", own)
    site = site.replace("127.0.0.1:8001", " ".join(f"127.0.0.1:{each.port}" for each in upstreams))
    (folder / "Caddyfile").write_text(CADDY_OPTIONS + site)
    return Process(
        [program("caddy"), "run", "--config", folder / "Caddyfile"],
        log=folder / "caddy.log",
        ready_line="serving initial configuration",
        port=port,
        env={"HOME": str(folder)},
    )
