"""A proxy on loopback that ends TLS, and sends the headers that Tailscale Funnel does unless it is spoilt.

Those are in `addProxyForwardedHeaders`, in that project's ipn/ipnlocal/serve.go.
"""

import asyncio
import ssl
from contextlib import suppress
from threading import Thread

PLAYER = "203.0.113.9"


class StandInProxy:
    """`changes` replaces headers, and None removes one. `answer` is sent in place of the site's."""

    def __init__(self, upstream_port, certificate=None, address="127.0.0.1", port=0):
        self.upstream_port, self.changes, self.answer, self.date = upstream_port, {}, b"", ""
        self.change_target = str
        self._tls = certificate and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        if certificate:
            self.show(certificate)
        self._loop = asyncio.new_event_loop()
        serving = asyncio.start_server(self._serve, address, port, ssl=self._tls)
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._run(serving)
        self.port = self._server.sockets[0].getsockname()[1]

    def show(self, certificate):
        certificate.configure_cert(self._tls)

    def close(self):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _stop(self):
        self._server.close()
        for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forwarded(self, head):
        first, *lines = head.decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _colon, value in (each.partition(": ") for each in lines)}
        headers |= {
            "x-forwarded-host": headers["host"],
            "x-forwarded-proto": "https" if self._tls else None,
            "x-forwarded-for": PLAYER,
            "tailscale-funnel-request": "?1",
            "connection": "upgrade" if "upgrade" in headers else "close",
        } | self.changes
        lines = [self.change_target(first), *(f"{name}: {value}" for name, value in headers.items() if value)]
        return "\r\n".join([*lines, "", ""]).encode()

    async def _serve(self, visitor, to_visitor):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await visitor.readuntil(b"\r\n\r\n")
            if self.answer:
                to_visitor.write(self.answer)
            else:
                site, to_site = await asyncio.open_connection("127.0.0.1", self.upstream_port)
                to_site.write(self._forwarded(head))
                await asyncio.gather(_pipe(visitor, to_site), self._pass_back(site, to_visitor))
        to_visitor.close()

    async def _pass_back(self, site, to_visitor):
        to_visitor.write(await site.readline() + (f"Date: {self.date}\r\n" if self.date else "").encode())
        await _pipe(site, to_visitor)


async def _pipe(reader, writer):
    try:
        while data := await reader.read(2**16):
            writer.write(data)
    finally:
        writer.close()
