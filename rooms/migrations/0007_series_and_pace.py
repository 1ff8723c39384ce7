import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_lower_case_emails"),
        ("gameplay", "0007_long_matches"),
        ("rooms", "0006_open_pages_and_seat_claims"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastSettings",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("values", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "last settings",
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("target", models.PositiveSmallIntegerField()),
                ("next_hand_at", models.DateTimeField(blank=True, null=True)),
                ("held", models.BooleanField(default=False)),
                ("stopping", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.AddField(
            model_name="member",
            name="sits_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="untimed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="match_minutes",
            field=models.PositiveSmallIntegerField(default=4),
        ),
        migrations.AddField(
            model_name="room",
            name="offer",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="room",
            name="target",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(default=10),
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="hand",
                        serialize=False,
                        to="gameplay.match",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="hands", to="rooms.series"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="rooms.series",
            ),
        ),
    ]
