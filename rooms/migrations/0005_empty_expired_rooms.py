from typing import Any

from django.db import migrations


def empty(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    rooms.filter(expired=True).update(rule_names=[], match=None, playing=False)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_no_column_for_a_rule_or_a_mode")]

    operations = [migrations.RunPython(empty, migrations.RunPython.noop)]
