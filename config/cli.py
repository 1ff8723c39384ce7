"""The `together-uno` command, which `manage.py` also runs."""

import atexit
import gc
import os
import secrets
import sys
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from config import __version__, data_folder, environment, systems
from config.operating import schema

# These sign nothing and store nothing, so they run without a data folder.
STANDALONE = {"arena", "referee", "verify"}
# These are no use on an empty site, so a mistyped data folder stops them before it is made.
FOR_A_SITE = {
    "audit_ledger",
    "backup",
    "changepassword",
    "createsuperuser",
    "doctor",
    "first_operator",
    "invite",
    "maintenance",
    "move_provider",
    "prune_matches",
}


def main() -> None:
    command = "".join(sys.argv[1:2])
    if command == "version" or "--version" in sys.argv:
        print(__version__)
        return
    if sys.platform in ("win32", "cygwin"):
        sys.exit(systems.ADVICE)
    # A quarter of a short command's time would go on collecting the site's classes as it exits.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command in STANDALONE:
        os.environ.setdefault("UNO_SECRET_KEY", secrets.token_urlsafe(50))
    needs_site = command in FOR_A_SITE and not {"-h", "--help"} & {*sys.argv}
    try:
        if needs_site and not environment.text("DATABASE_URL"):
            data_folder.require_site(data_folder.chosen())
        # Django would swallow a settings error, and then call the command unknown.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        if needs_site:
            django.setup()
            schema.require_site()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    except (OperationalError, ProgrammingError):
        if "--traceback" not in sys.argv and command != "migrate" and (cause := schema.trouble()):
            sys.exit(cause)
        raise
