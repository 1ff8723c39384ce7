import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.server.page_queue import PageQueue
from config.server.proxies import behind_proxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from config.routing import sockets  # noqa: E402  (consumers import models, so Django is set up first)

application = behind_proxies(ProtocolTypeRouter({"http": PageQueue(pages), "websocket": sockets}))
