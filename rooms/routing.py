from typing import Any

from django.urls import path

from rooms.consumers import RoomFeed, RoomSocket
from rooms.queue.waiting import QueueFeed
from rooms.screen.socket import ScreenSocket

room_socket: Any = RoomSocket.as_asgi()
screen_socket: Any = ScreenSocket.as_asgi()
socket_urlpatterns = [
    path("ws/rooms/<str:code>/", room_socket),
    path("ws/rooms/<str:code>/tv/", screen_socket),
]
feeds = {"room": RoomFeed, "queue": QueueFeed}
