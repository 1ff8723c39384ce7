from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RenameModel("Tie", "Relationship"),
        migrations.AlterField(
            "relationship",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="relationships", db_index=False
            ),
        ),
        migrations.AlterField(
            "relationship",
            "other",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="incoming_relationships"
            ),
        ),
    ]
