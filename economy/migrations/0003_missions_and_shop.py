import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("economy", "0002_tariffs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="kind",
            field=models.CharField(
                choices=[
                    ("welcome", "Welcome gold"),
                    ("gift", "Daily gift"),
                    ("refill", "Refill"),
                    ("mission", "Daily mission"),
                    ("entry", "Match entry"),
                    ("score", "Score"),
                    ("going_out", "Bonus for going out"),
                    ("good_calls", "Bonus for challenges and catches"),
                    ("boost", "Bonus from a boost"),
                    ("refund", "Entry returned"),
                    ("purchase", "Bought in the shop"),
                    ("correction", "Correction"),
                    ("closing", "Account closed"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Advance",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "user_id", "match_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match_id", models.BigIntegerField()),
                ("missions", models.JSONField()),
                ("achievements", models.JSONField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=10)),
                ("deeds", models.JSONField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
                "constraints": [
                    models.UniqueConstraint(fields=("user", "period"), name="one_tally_a_period")
                ],
            },
        ),
    ]
