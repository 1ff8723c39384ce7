from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    apps.get_model("gameplay", "Match").objects.using(alias).filter(for_gold=False).update(entry=0)
    seats = apps.get_model("gameplay", "Seat").objects.using(alias)
    seats.filter(models.Exists(seats.filter(match=models.OuterRef("match"), rank__gt=1)), rank=1).update(
        won=True
    )


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0003_modes_from_their_records")]

    operations = [
        migrations.AddField(
            "match", "entry", models.PositiveIntegerField(default=18), preserve_default=False
        ),
        migrations.AddField(
            "match", "tariff", models.PositiveSmallIntegerField(default=1), preserve_default=False
        ),
        migrations.RemoveIndex("seat", "seat_history"),
        migrations.AddField("seat", "won", models.BooleanField(default=False)),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["user", "-match", "rank", "public", "won", "challenges", "challenges_won", "catches"],
                name="seat_history",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
