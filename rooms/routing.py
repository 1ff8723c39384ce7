from typing import Any

from django.urls import path

from rooms.consumers import RoomSocket

room_socket: Any = RoomSocket.as_asgi()
socket_urlpatterns = [path("ws/rooms/<str:code>/", room_socket)]
