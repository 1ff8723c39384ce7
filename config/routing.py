from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path

import accounts.routing
import gameplay.routing
import rooms.routing
from accounts.auth.feeds import Feed
from accounts.auth.sockets import UnknownSocket
from config.compat.django import Handler, PageHandler
from config.traffic.page_queue import PageQueue
from config.traffic.page_threads import PageThreads
from config.traffic.proxies import Application, behind_proxies
from config.traffic.sub_path import under_sub_path

socket_urlpatterns: list[Any] = [
    *accounts.routing.socket_urlpatterns,
    *gameplay.routing.socket_urlpatterns,
    *rooms.routing.socket_urlpatterns,
]
Feed.by_name.update(accounts.routing.feeds | gameplay.routing.feeds | rooms.routing.feeds)


def site() -> Application:
    """Pages and sockets, without the chores that WebRole runs beside them."""
    unknown: Any = UnknownSocket.as_asgi()
    known: Any = URLRouter(socket_urlpatterns)
    routes: list[Any] = [path(f"{settings.UNO_SUB_PATH}/"[1:], known), re_path("", unknown)]
    sockets = URLRouter(routes)
    pages, files = PageHandler(), Handler()

    async def http(scope: Any, receive: Any, send: Any) -> None:
        await (files if scope["path"].startswith(settings.STATIC_URL) else pages)(scope, receive, send)

    router = ProtocolTypeRouter({"http": PageQueue(PageThreads(http)), "websocket": sockets})
    return behind_proxies(under_sub_path(router))
