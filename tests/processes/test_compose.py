"""Compose's nginx outlives the web containers, which come back at other addresses."""

from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

import pytest

from bench.harness.visitor import Visitor, wait_until
from deploy.stack import free_port
from tests.processes.composed import composed_nginx, serving
from tests.processes.people import needs

pytestmark = [pytest.mark.processes, needs("nginx")]


class Container(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"{self.server.server_address[0]} {self.path}".encode())


def container(address, port):
    return serving(TCPServer((address, port), Container))


def test_it_follows_containers_to_their_new_addresses(tmp_path):
    containers, port = {"web1": "127.0.0.2", "web2": "127.0.0.3"}, free_port()
    with composed_nginx(tmp_path, containers, web_port=port) as nginx:

        def each_is_reached():
            odd, even, either = (Visitor(nginx.url).get(path).text for path in ("/?near=7", "/?near=18", "/"))
            tables = f"{containers['web1']} /?near=7", f"{containers['web2']} /?near=18"
            return (odd, even) == tables and either.split()[0] in containers.values()

        with container("127.0.0.2", port), container("127.0.0.3", port):
            assert each_is_reached()
        assert Visitor(nginx.url).get("/").status == 502

        with container("127.0.0.4", port), container("127.0.0.5", port):
            containers.update(web1="127.0.0.4", web2="127.0.0.5")
            wait_until(each_is_reached, what="the new addresses")


def test_while_one_container_is_down_the_other_gets_every_request_unchanged(tmp_path):
    containers, port, path = {"web1": "127.0.0.2", "web2": "127.0.0.3"}, free_port(), "/a%2Fb//c?d=%20"
    with composed_nginx(tmp_path, containers, web_port=port) as nginx, container("127.0.0.3", port):
        assert {Visitor(nginx.url).get(path).text for _ in range(20)} == {f"127.0.0.3 {path}"}
