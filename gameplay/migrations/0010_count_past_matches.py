from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

# Long overdue, but behind a match that has just ended, whose marker is 0.
BEHIND_NEW_MATCHES = 1


def mark(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches = apps.get_model("gameplay", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(status="over").update(deeds_at=BEHIND_NEW_MATCHES, before_missions=True)


class Migration(migrations.Migration):
    """Past matches count for achievements. The running site reads them, so the upgrade need not wait."""

    dependencies = [("gameplay", "0009_deeds")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
