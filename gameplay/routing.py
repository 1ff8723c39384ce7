from typing import Any

from django.urls import path

from gameplay.consumers import MatchSocket

match_socket: Any = MatchSocket.as_asgi()
socket_urlpatterns = [path("ws/matches/<int:match_id>/", match_socket)]
