from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameplay", "0008_lent_avatar"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="before_missions",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="deeds_at",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("deeds_at__isnull", False)),
                fields=["deeds_at", "id"],
                name="match_to_count",
            ),
        ),
    ]
