from typing import Any

from django.db import migrations, models


def mark_public_seats(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("gameplay", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(match__mode__in=["classic", "teams", "duel"]).update(public=True)


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="seat", name="seat_history"),
        migrations.AddField(model_name="seat", name="public", field=models.BooleanField(default=False)),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "user",
                    "-match",
                    "rank",
                    "public",
                    "score",
                    "challenges",
                    "challenges_won",
                    "catches",
                ],
                name="seat_history",
            ),
        ),
        migrations.RunPython(mark_public_seats, migrations.RunPython.noop),
    ]
