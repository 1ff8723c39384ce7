from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_relationship")]

    operations = [
        migrations.AddField(
            "user", "password_lineage", models.CharField(blank=True, editable=False, max_length=129)
        ),
    ]
