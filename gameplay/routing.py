from typing import Any

from django.urls import path

from gameplay.consumers import MatchFeed, MatchSocket
from gameplay.missed_deals import MissedDealFeed

match_socket: Any = MatchSocket.as_asgi()
socket_urlpatterns = [path("ws/matches/<int:match_id>/", match_socket)]
feeds = {"match": MatchFeed, "deal": MissedDealFeed}
