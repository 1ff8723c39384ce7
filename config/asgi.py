import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.proxies import behind_proxies
from config.turnstile import Turnstile

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from config.routing import sockets  # noqa: E402  (consumers import models, so Django is set up first)

application = behind_proxies(ProtocolTypeRouter({"http": Turnstile(pages), "websocket": sockets}))
