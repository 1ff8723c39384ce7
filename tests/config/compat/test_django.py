import asyncio
import threading

import pytest
from channels.testing import HttpCommunicator
from django.conf import settings
from django.core.handlers.base import BaseHandler

from config.compat.django import Handler, PageHandler
from tests.sockets import application

pytestmark = pytest.mark.django_db(transaction=True)


async def get(path):
    request = HttpCommunicator(application, "GET", path, headers=[(b"host", b"testserver")])
    answer = await request.get_response(10)
    await request.wait(10)
    return answer


async def test_pages_pass_through_the_middleware_on_one_thread_that_lasts(monkeypatch):
    threads, get_response = [], BaseHandler.get_response

    def noted(handler, request):
        threads.append(threading.current_thread())
        return get_response(handler, request)

    monkeypatch.setattr(BaseHandler, "get_response", noted)
    answers = [await get("/rules/"), await get("/rules/")]
    assert [answer["status"] for answer in answers] == [200, 200]
    assert {b"Content-Security-Policy", b"X-Frame-Options"} <= dict(answers[0]["headers"]).keys()
    assert threads[0] is threads[1] is not threading.current_thread()
    assert any("servestatic" in each for each in settings.MIDDLEWARE)


async def abandoned_request(handler, monkeypatch):
    """Returns a request whose view never answers, the tasks that it started, and its client's messages."""
    messages, working, before = asyncio.Queue(), asyncio.Event(), asyncio.all_tasks()

    async def never_answer(_request):
        working.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(handler, "run_get_response", never_answer)
    messages.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": "/", "headers": []}
    request = asyncio.create_task(handler(scope, messages.get, None))
    await working.wait()
    return request, asyncio.all_tasks() - before - {request}, messages


@pytest.mark.parametrize("kind", [Handler, PageHandler])
async def test_a_client_that_leaves_ends_its_request(kind, monkeypatch):
    request, started, messages = await abandoned_request(kind(), monkeypatch)
    messages.put_nowait({"type": "http.disconnect"})
    await asyncio.wait_for(request, 10)
    assert [task.done() for task in started] == [True, True]


@pytest.mark.parametrize("kind", [Handler, PageHandler])
async def test_a_client_that_leaves_as_the_server_stops_leaves_no_exception_behind(kind, monkeypatch):
    request, started, messages = await abandoned_request(kind(), monkeypatch)
    request.cancel()
    messages.put_nowait({"type": "http.disconnect"})
    [listener], [view] = await asyncio.wait(started, timeout=10, return_when=asyncio.FIRST_COMPLETED)
    view.cancel()
    assert listener.exception() is None
