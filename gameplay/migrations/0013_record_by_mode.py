from typing import Any

from django.db import migrations, models


def copy_modes(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("gameplay", "Seat").objects.using(schema_editor.connection.alias)
    match = apps.get_model("gameplay", "Match").objects.filter(pk=models.OuterRef("match"))
    seats.update(mode=models.Subquery(match.values("mode")))
    # PostgreSQL builds no index on a table that has checks waiting.
    schema_editor.connection.check_constraints(["gameplay_seat"])


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0012_removed_seats")]

    operations = [
        migrations.RemoveIndex("seat", "seat_history"),
        migrations.AddField("seat", "mode", models.CharField(db_default="", default="", max_length=16)),
        migrations.RunPython(copy_modes, migrations.RunPython.noop),
        migrations.AddIndex(
            "seat", models.Index(fields=["user", "-match", "rank", "public"], name="seat_history")
        ),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["user", "mode", "rank", "public", "won", "challenges", "challenges_won", "catches"],
                condition=models.Q(public=True, rank__isnull=False),
                name="seat_record",
            ),
        ),
    ]
