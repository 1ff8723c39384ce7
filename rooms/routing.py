from typing import Any

socket_urlpatterns: list[Any] = []
