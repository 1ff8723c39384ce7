import socket
from contextlib import ExitStack, closing
from ipaddress import ip_network
from threading import Thread

import pytest
import trustme
import uvicorn

from config import routing
from config.operating import disks
from gameplay.matches import uptime
from tests.stand_in_proxy import StandInProxy

NAME = "uno.test"


@pytest.fixture(scope="package")
def authority():
    return trustme.CA()


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Every name that there is. Nothing is looked up outside."""
    records, real = {NAME: ["127.0.0.1"], "localhost": ["127.0.0.1"]}, socket.getaddrinfo

    def look_up(host, *rest, **options):
        if not (addresses := [host] if host.startswith("127.") else records.get(host)):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [each for address in addresses for each in real(address, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return records


@pytest.fixture(autouse=True)
def _a_machine_of_its_own(monkeypatch, settings, tmp_path, authority):
    """Its only programs and authorities are the test's, and its disk has room."""
    monkeypatch.setenv("PATH", str(tmp_path))
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    monkeypatch.setattr(disks, "LOW_SHARE", 0)
    monkeypatch.setattr(disks, "LOW_BYTES", 0)
    settings.UNO_BACKUP_DIR = tmp_path / "backups"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(transactional_db, stack, monkeypatch):
    """Runs the site's pages and sockets in this process, by the settings of the moment. Returns the port."""
    monkeypatch.setattr(uptime, "current", lambda: uptime.Uptime(clock_running=True))

    def start():
        options = {"lifespan": "off", "proxy_headers": False, "date_header": False, "log_config": None}
        server = uvicorn.Server(uvicorn.Config(routing.site(), interface="asgi3", **options))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        (thread := Thread(target=server.run, args=([listener],))).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        return listener.getsockname()[1]

    return start


@pytest.fixture
def proxy(serve, stack, settings, authority):
    """In front of a site with which nothing is wrong."""
    settings.ALLOWED_HOSTS = [NAME, "127.0.0.1", "testserver"]
    settings.UNO_TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_REDIRECT_EXEMPT = True, ["healthz$"]
    settings.SERVESTATIC_USE_FINDERS = True
    proxy = stack.enter_context(closing(StandInProxy(serve(), authority.issue_cert(NAME))))
    settings.UNO_PUBLIC_URL = f"https://{NAME}:{proxy.port}"
    return proxy
