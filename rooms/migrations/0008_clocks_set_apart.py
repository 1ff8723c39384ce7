from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F


def set_apart(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    rooms.exclude(clock_factor=1).update(
        turn_seconds=10 * F("clock_factor"), match_minutes=4 * F("clock_factor")
    )


class Migration(migrations.Migration):
    dependencies = [("rooms", "0007_series_and_pace")]

    operations = [
        migrations.RunPython(set_apart, migrations.RunPython.noop),
        migrations.RemoveField(model_name="room", name="clock_factor"),
    ]
