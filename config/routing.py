from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import re_path

import accounts.routing
import gameplay.routing
import rooms.routing
from accounts.identity.sockets import UnknownSocket
from config.server.page_queue import PageQueue
from config.server.proxies import Application, behind_proxies

socket_urlpatterns: list[Any] = [
    *accounts.routing.socket_urlpatterns,
    *gameplay.routing.socket_urlpatterns,
    *rooms.routing.socket_urlpatterns,
]


def site() -> Application:
    """Pages and sockets, without the chores that WebRole runs beside them."""
    unknown: Any = UnknownSocket.as_asgi()
    sockets = CookieMiddleware(URLRouter([*socket_urlpatterns, re_path("", unknown)]))
    return behind_proxies(
        ProtocolTypeRouter({"http": PageQueue(get_asgi_application()), "websocket": sockets})
    )
