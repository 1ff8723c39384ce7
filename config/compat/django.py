"""Where Django's ASGI handler must differ: to stop quietly, and to make a page cheaply."""

from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponseBase

STATIC_FILES = "servestatic.middleware.ServeStaticMiddleware"


class Handler(ASGIHandler):
    async def listen_for_disconnect(self, receive: Any) -> None:
        # Django leaves this task behind when a server that stops cancels the request, and asyncio then
        # logs its exception as a fault. Returning ends the request just as raising does.
        with suppress(RequestAborted):
            await super().listen_for_disconnect(receive)


class PageHandler(Handler):
    """Runs all the middleware and the view in one visit to the request's thread, as under WSGI.

    The stock handler goes to that thread and back for each middleware, twice: some twenty times a page.
    """

    def __init__(self) -> None:
        # The static files' middleware is only asynchronous, and Django reads the list from nowhere else.
        listed = settings.MIDDLEWARE
        settings.MIDDLEWARE = [each for each in listed if each != STATIC_FILES]
        try:
            BaseHandler.load_middleware(self, is_async=False)
        finally:
            settings.MIDDLEWARE = listed

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
