from typing import Any

from django.urls import path

from rooms.consumers import RoomFeed, RoomSocket
from rooms.queue.waiting import QueueFeed

room_socket: Any = RoomSocket.as_asgi()
socket_urlpatterns = [path("ws/rooms/<str:code>/", room_socket)]
riders = {"room": RoomFeed, "queue": QueueFeed}
