from django.db import migrations, models

import gameplay.modes


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0002_public_seats")]

    operations = [
        migrations.AlterField(
            "match", "mode", models.CharField(choices=gameplay.modes.choices, max_length=16)
        ),
    ]
