from django.db import migrations, models

import gameplay.modes


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_rule_names")]

    operations = [
        migrations.RemoveField("room", "stacking"),
        migrations.RemoveField("room", "seven_zero"),
        migrations.RemoveField("room", "forced_play"),
        migrations.RemoveField("room", "teams"),
        migrations.RemoveConstraint("queueticket", "partners_only_in_teams"),
        migrations.AlterField(
            "queueticket", "mode", models.CharField(choices=gameplay.modes.choices, max_length=16)
        ),
    ]
