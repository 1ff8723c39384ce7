"""How a database stands to this release, judged by the migrations that it has had."""

from datetime import datetime

from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config import __version__


class Schema:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        executor = MigrationExecutor(connections[alias])
        loader = executor.loader
        replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
        self.applied = set(executor.recorder.applied_migrations())
        self._loader = loader
        self.is_empty = not self.applied
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
        self.is_later = bool(self.applied - loader.disk_migrations.keys() - replaced)

    @property
    def latest(self) -> list[tuple[str, str]]:
        """Each app's last migration, of those that it has had."""
        return list(dict(sorted(self.applied & self._loader.graph.nodes.keys())).items())

    def models(self) -> list[type[Model]]:
        """As they were at those migrations."""
        return self._loader.project_state(self.latest).apps.get_models(include_auto_created=True)


def made_at() -> datetime:
    """No two databases share this, not even a site and one that was restored from its backup."""
    made: datetime = MigrationRecorder.Migration.objects.earliest("pk").applied
    return made


def database_bytes() -> int:
    with (database := connections[DEFAULT_DB_ALIAS]).cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def place() -> str:
    """Where the database is, without its password."""
    database = connections[DEFAULT_DB_ALIAS]
    name, host = database.settings_dict["NAME"], database.settings_dict["HOST"] or "this machine"
    return str(name) if database.vendor == "sqlite" else f"the database {name} on {host}"


def require_site() -> None:
    if not MigrationRecorder(connections[DEFAULT_DB_ALIAS]).has_table():
        raise ImproperlyConfigured(no_site())


def no_site() -> str:
    return f"There is no site in {place()}. Check UNO_DATA_DIR and DATABASE_URL."


def later_release() -> str:
    return (
        f"The site in {place()} comes from a later release than this one, {__version__}. "
        "Upgrade, or restore a backup that this release made."
    )


def unusable(error: Error) -> str:
    return f"The database cannot be used: {' '.join(str(error).split())}"


def trouble() -> str:
    """Why a command could not use the database, if that is something an operator can mend."""
    try:
        schema = Schema()
    except Error as error:
        return unusable(error)
    if schema.is_empty:
        return no_site()
    if schema.is_later:
        return later_release()
    return f"The site in {place()} is not up to date. Start `serve` first." if schema.is_behind else ""
