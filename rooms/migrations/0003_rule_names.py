from typing import Any

from django.db import migrations, models

COLUMNS = ("stacking", "seven_zero", "forced_play", "teams")


def name_the_rules(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    for switches in list(rooms.values(*COLUMNS).distinct()):
        rooms.filter(**switches).update(rule_names=[name for name in COLUMNS if switches[name]])


def set_the_columns(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    for pk, names in list(rooms.values_list("pk", "rule_names")):
        rooms.filter(pk=pk).update(**{name: name in names for name in COLUMNS})


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_ticket_and_chat_message")]

    operations = [
        migrations.AddField("room", "rule_names", models.JSONField(blank=True, default=list)),
        migrations.RunPython(name_the_rules, set_the_columns),
    ]
