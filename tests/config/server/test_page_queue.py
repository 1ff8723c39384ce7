import asyncio

import pytest

from config.server import page_queue


class Pages:
    """Requests that end when the test says so."""

    def __init__(self):
        self.started, self.may_end = [], asyncio.Event()
        self.gate = page_queue.PageQueue(self.application)

    async def application(self, scope, receive, send):
        self.started.append(scope["path"])
        await self.may_end.wait()
        if scope["path"] == "/broken/":
            raise RuntimeError("on purpose")

    async def ask(self, *paths):
        requests = [asyncio.create_task(self.gate({"path": path}, None, None)) for path in paths]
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
