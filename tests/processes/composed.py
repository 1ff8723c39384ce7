"""nginx as deploy/compose.yaml sets it up, with a stand-in for Docker's name server."""

from contextlib import contextmanager
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

import yaml
from twisted.names import dns

from deploy.stack import free_port, proxies

COMPOSE = yaml.safe_load((proxies.DEPLOY / "compose.yaml").read_text())


def names_of(service):
    return [service, *COMPOSE["services"][service]["networks"]["default"]["aliases"]]


class Names(BaseRequestHandler):
    def handle(self):
        question, line = self.request
        (message := dns.Message()).fromStr(question)
        name = str(message.queries[0].name)
        message.answers = [
            # Docker's answers say that they hold for ten minutes.
            dns.RRHeader(name, ttl=600, payload=dns.Record_A(address))
            for service, address in list(self.server.containers.items())
            if name in names_of(service)
        ]
        message.answer, message.rCode = True, dns.OK if message.answers else dns.ENAME
        line.sendto(message.toStr(), self.client_address)


@contextmanager
def serving(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def composed_nginx(folder, containers, *, web_port):
    """`containers` gives each web service's address, and may change while it runs."""
    with serving(UDPServer(("127.0.0.1", 0), Names)) as names:
        names.containers, port = containers, free_port()
        listen = COMPOSE["configs"]["listen"]["content"]
        for there, here in {
            "$$": "$",
            ":8000": f":{web_port}",
            "listen 80": f"listen 127.0.0.1:{port}",
            "127.0.0.11": f"127.0.0.1:{names.server_address[1]}",
            COMPOSE["networks"]["default"]["ipam"]["config"][0]["subnet"]: "127.0.0.1",
        }.items():
            assert there in listen
            listen = listen.replace(there, here)
        nginx = proxies.nginx(folder, port=port, listen=listen, web=COMPOSE["configs"]["web"]["content"])
        try:
            nginx.start()
            yield nginx
        finally:
            nginx.stop()
