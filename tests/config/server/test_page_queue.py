import asyncio

import pytest

from config.server import page_queue


class Pages:
    """Requests that end when the test says so."""

    def __init__(self):
        self.started, self.may_end = [], asyncio.Event()
        self.bodies, self.lines = [], {}
        self.gate = page_queue.PageQueue(self.application)

    async def application(self, scope, receive, send):
        self.started.append(scope["path"])
        self.bodies.append((await receive())["body"])
        await self.may_end.wait()
        if scope["path"] == "/broken/":
            raise RuntimeError("on purpose")

    async def ask(self, *paths, session="mina"):
        requests = []
        for path in paths:
            self.lines[path] = line = asyncio.Queue()
            line.put_nowait({"type": "http.request", "body": path})
            scope = {"path": path, "headers": [(b"cookie", f"sessionid={session}".encode())]}
            requests.append(asyncio.create_task(self.gate(scope, line.get, None)))
        for _turn in range(50):
            await asyncio.sleep(0)
        return requests


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 60)
    return Pages()


async def test_pages_start_one_after_another_while_files_and_health_pass(pages):
    requests = await pages.ask("/a/", "/b/", "/static/site.js", "/healthz", "/c/")
    assert sorted(pages.started) == ["/a/", "/healthz", "/static/site.js"]
    pages.may_end.set()
    await asyncio.gather(*requests)
    assert pages.started[3:] == ["/b/", "/c/"]


async def test_a_request_that_outlasts_its_turn_lets_the_next_in_and_goes_on(pages, monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0)
    requests = await pages.ask("/a/", "/b/")
    assert pages.started == ["/a/", "/b/"]
    assert not any(request.done() for request in requests)
    pages.may_end.set()
    await asyncio.gather(*requests)


async def test_a_request_that_is_cancelled_or_fails_gives_up_its_turn(pages):
    cancelled, *requests = await pages.ask("/a/", "/broken/", "/c/")
    cancelled.cancel()
    await pages.ask()
    assert pages.started == ["/a/", "/broken/"]
    pages.may_end.set()
    failure, answer = await asyncio.gather(*requests, return_exceptions=True)
    assert (failure.exceptions[0].args, answer) == (("on purpose",), None)


async def test_one_clients_flood_lets_everyone_else_in_between(pages):
    requests = await pages.ask(*["/gold/"] * 200)
    requests += await pages.ask("/a/", session="jun") + await pages.ask("/b/", session="ana")
    pages.may_end.set()
    await asyncio.gather(*requests)
    assert pages.started[:5] == ["/gold/", "/gold/", "/a/", "/b/", "/gold/"]
    assert pages.bodies == pages.started


async def test_slow_requests_take_few_threads_for_one_client_and_one_for_health(pages, monkeypatch):
    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0)
    requests = await pages.ask(*["/gold/", "/healthz"] * 100) + await pages.ask("/a/", session="jun")
    assert sorted(pages.started) == ["/a/", *["/gold/"] * page_queue.PAGES_A_CLIENT, "/healthz"]
    pages.may_end.set()
    await asyncio.gather(*requests)
    assert len(pages.started) == 201


async def test_a_page_whose_asker_has_gone_is_never_made_and_leaves_nothing_behind(pages):
    requests = await pages.ask("/a/", "/gone/", "/cancelled/", "/c/")
    pages.lines["/gone/"].put_nowait({"type": "http.disconnect"})
    requests.pop(2).cancel()
    await pages.ask()
    pages.may_end.set()
    await asyncio.gather(*requests)
    assert pages.started == ["/a/", "/c/"]
    assert not any(value for name, value in vars(pages.gate._pages).items() if name != "_most_for_one")
