from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0001_initial")]

    # Everything so far was made under the first tariff. A default fills the ledger without an UPDATE, which
    # its triggers would refuse.
    operations = [
        migrations.AddField("pot", "entry", models.PositiveIntegerField(default=18), preserve_default=False),
        migrations.AddField(
            "pot", "tariff", models.PositiveSmallIntegerField(default=1), preserve_default=False
        ),
        migrations.AddField(
            "transfer", "tariff", models.PositiveSmallIntegerField(default=1), preserve_default=False
        ),
    ]
