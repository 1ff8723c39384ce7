from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0004_prices_and_wins")]

    operations = [
        migrations.AddField("match", "wrap_up_at", models.BigIntegerField(blank=True, null=True)),
        migrations.AddIndex(
            "match",
            models.Index(
                fields=["wrap_up_at"], condition=models.Q(wrap_up_at__isnull=False), name="match_to_wrap_up"
            ),
        ),
    ]
