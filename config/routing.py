from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import re_path

import accounts.routing
import gameplay.routing
import rooms.routing
from accounts.identity.sockets import UnknownSocket

socket_urlpatterns: list[Any] = [
    *accounts.routing.socket_urlpatterns,
    *gameplay.routing.socket_urlpatterns,
    *rooms.routing.socket_urlpatterns,
]
unknown: Any = UnknownSocket.as_asgi()
sockets = CookieMiddleware(URLRouter([*socket_urlpatterns, re_path("", unknown)]))
