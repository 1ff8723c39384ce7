"""The whole web role, for any ASGI server. docs/operators/scaled.md shows it under daphne and uvicorn."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.web_role import WebRole  # noqa: E402  (it imports models, so Django is set up first)

application = WebRole()
