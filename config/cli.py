"""The `together-uno` command, which `manage.py` also runs."""

import os
import secrets
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These sign nothing and store nothing, so they run without a data folder.
STANDALONE = {"arena", "referee", "verify"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if STANDALONE.intersection(sys.argv[1:2]):
        os.environ.setdefault("UNO_SECRET_KEY", secrets.token_urlsafe(50))
    try:
        # Django would swallow a settings error, and then call the command unknown.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
