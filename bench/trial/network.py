"""All the internet that a server gets: names, a certificate authority, and a proxy for apt and pip.

The server's namespace has one link, to this machine, and no route beyond it.
"""

import json
import os
import ssl
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import trustme

from bench.harness.visitor import wait_until
from deploy.stack import Process, free_port

NAMESPACE = "uno-trial"
# From the range that is kept for benchmarks.
HERE, SERVER = "198.18.28.1", "198.18.28.2"
DOMAIN, NEIGHBOUR, ELSEWHERE = "uno.trial.test", "blog.trial.test", "elsewhere.trial.test"
NAMES = {DOMAIN: SERVER, NEIGHBOUR: SERVER, ELSEWHERE: HERE}
AUTHORITY_PORT, PROXY_PORT = 14000, 14001


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


@contextmanager
def network(folder: Path) -> Iterator[Path]:
    """Yields the file of its authorities, which this process then trusts."""
    with ExitStack() as stack:
        run("ip", "netns", "add", NAMESPACE)
        stack.callback(run, "ip", "netns", "delete", NAMESPACE)
        run("ip", "-n", NAMESPACE, "link", "set", "lo", "up")
        run("ip", "link", "add", NAMESPACE, "type", "veth", "peer", "eth0", "netns", NAMESPACE)
        for ip, link, address in (("ip",), NAMESPACE, HERE), (("ip", "-n", NAMESPACE), "eth0", SERVER):
            run(*ip, "address", "add", f"{address}/30", "dev", link)
            run(*ip, "link", "set", link, "up")
        (hosts := folder / "hosts").write_text(
            f"{Path('/etc/hosts').read_text()}\n{SERVER} {DOMAIN} {NEIGHBOUR}\n"
        )
        run("mount", "--bind", hosts, "/etc/hosts")

        _serve_names(folder, stack)
        _serve_packages(folder, stack)
        authorities = _serve_certificates(folder, stack)
        os.environ["SSL_CERT_FILE"] = str(authorities)
        yield authorities


def _start(stack: ExitStack, folder: Path, ready_line: str, *command: str | Path) -> None:
    quick = os.environ | {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
    process = Process(command, log=folder / f"{command[0]}.log", ready_line=ready_line, env=quick)
    stack.callback(process.stop)
    process.start()


def _ask(url: str, data: bytes | None = None, context: ssl.SSLContext | None = None) -> bytes:
    def answer() -> list[bytes]:
        try:
            with build_opener(ProxyHandler({}), HTTPSHandler(context=context)).open(url, data) as response:
                return [response.read()]
        except OSError:
            return []

    return bytes(wait_until(answer, what=url)[0])


def _serve_names(folder: Path, stack: ExitStack) -> None:
    control = f"127.0.0.1:{free_port()}"
    unused = [f"-{option}=" for option in ("http01", "https01", "tlsalpn01", "defaultIPv4", "defaultIPv6")]
    command = "pebble-challtestsrv", f"-dns01={HERE}:53", f"-management={control}", *unused
    _start(stack, folder, "management server", *command)
    for name, address in NAMES.items():
        _ask(f"http://{control}/add-a", json.dumps({"host": name, "addresses": [address]}).encode())


def _serve_packages(folder: Path, stack: ExitStack) -> None:
    (settings := folder / "tinyproxy.conf").write_text(f"Listen {HERE}\nPort {PROXY_PORT}\nAllow {SERVER}\n")
    _start(stack, folder, "Accepting connections", "tinyproxy", "-d", "-c", settings)


def _serve_certificates(folder: Path, stack: ExitStack) -> Path:
    authority, control = trustme.CA(), f"127.0.0.1:{free_port()}"
    own = str(folder / "pebble.pem")
    authority.issue_cert(HERE, "127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own)
    pebble = {
        "listenAddress": f"{HERE}:{AUTHORITY_PORT}",
        "managementListenAddress": control,
        "certificate": own,
        "privateKey": own,
        "httpPort": 80,
        "tlsPort": 443,
    }
    (settings := folder / "pebble.json").write_text(json.dumps({"pebble": pebble}))
    _start(stack, folder, "ACME directory", "pebble", "-config", settings, "-dnsserver", f"{HERE}:53")
    authority.configure_trust(context := ssl.create_default_context())
    root = _ask(f"https://{control}/roots/0", context=context)
    (authorities := folder / "authorities.crt").write_bytes(authority.cert_pem.bytes() + root)
    return authorities
