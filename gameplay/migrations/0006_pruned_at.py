from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameplay", "0005_wrap_up"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="pruned_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
