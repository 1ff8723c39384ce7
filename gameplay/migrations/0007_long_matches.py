from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def widen(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """SQLite's integers are wide already, and it would copy its largest table for nothing."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute('ALTER TABLE gameplay_step ALTER COLUMN "at" TYPE bigint')


class Migration(migrations.Migration):
    """A match with no limit can outlast the 24 days that 32 bits hold in milliseconds."""

    dependencies = [("gameplay", "0006_pruned_at")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("step", "at", models.BigIntegerField())],
            database_operations=[migrations.RunPython(widen, migrations.RunPython.noop)],
        )
    ]
