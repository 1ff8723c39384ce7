import threading

import pytest
from channels.testing import HttpCommunicator
from django.conf import settings
from django.core.handlers.base import BaseHandler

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
