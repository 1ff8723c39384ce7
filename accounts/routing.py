from typing import Any

from django.urls import path

from accounts.consumers import NewsFeed, SiteSocket

site: Any = SiteSocket.as_asgi()
socket_urlpatterns: list[Any] = [path("ws/site/", site)]
feeds = {"news": NewsFeed}
