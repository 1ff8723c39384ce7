from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path

import accounts.routing
import gameplay.routing
import rooms.routing
from accounts.identity.sockets import Rider, UnknownSocket
from config.compat.django import Handler, PageHandler
from config.server.page_queue import PageQueue
from config.server.page_threads import PageThreads
from config.server.proxies import Application, behind_proxies

socket_urlpatterns: list[Any] = [
    *accounts.routing.socket_urlpatterns,
    *gameplay.routing.socket_urlpatterns,
    *rooms.routing.socket_urlpatterns,
]
Rider.by_name.update(accounts.routing.riders, **rooms.routing.riders)


def site() -> Application:
    """Pages and sockets, without the chores that WebRole runs beside them."""
    unknown: Any = UnknownSocket.as_asgi()
    sockets = CookieMiddleware(URLRouter([*socket_urlpatterns, re_path("", unknown)]))
    pages, files = PageHandler(), Handler()

    async def http(scope: Any, receive: Any, send: Any) -> None:
        await (files if scope["path"].startswith(settings.STATIC_URL) else pages)(scope, receive, send)

    return behind_proxies(ProtocolTypeRouter({"http": PageQueue(PageThreads(http)), "websocket": sockets}))
