"""Opens the database of the release that a test module names as RELEASE, in both ways."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from config.operating import backups
from gameplay.models import Match
from tests.released import offered_by, unpack_database
from tests.released.effects import migrations_in
from tests.released.story import SETTINGS


def restore(path):
    call_command("restore", path, stdout=StringIO())


def upgrade_in_place(path):
    """Unlike `restore`, this runs the migrations over the rows in the tests' own kind of database."""
    released = migrations_in(path)
    MigrationExecutor(connection).migrate(released)
    try:
        models = MigrationExecutor(connection).loader.project_state(released).apps.get_models(True)
        with backups.opened(path):
            backups.copy_rows(models, source=backups.FILE, target="default")
    finally:
        call_command("migrate", verbosity=0)


@pytest.fixture(scope="module", params=[restore, upgrade_in_place])
def upgrade_once(request, tmp_path_factory):
    """Migrating is slow, so the tests after the first restore what it made."""
    folder = tmp_path_factory.mktemp("upgrade")

    def upgrade():
        if (upgraded := folder / "upgraded").exists():
            return restore(upgraded)
        request.param(unpack_database(request.module.RELEASE, folder / "released"))
        backups.back_up(path=upgraded)

    return upgrade


@pytest.fixture
def people(request, upgrade_once, transactional_db, settings, clock):
    """A client for each, with the cookie that the release gave them, a minute after it stopped."""
    settings.SECRET_KEY = SETTINGS["UNO_SECRET_KEY"].strip()
    upgrade_once()
    clock.wall_seconds = max(Match.objects.values_list("stepped_at", flat=True)) / 1000 + 60
    sessions = offered_by(request.module.RELEASE)["sessions"]
    return {name: Client(headers={"cookie": f"sessionid={key}"}) for name, key in sessions.items()}
