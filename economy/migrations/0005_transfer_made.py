from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0004_past_seasons")]

    operations = [migrations.AddIndex("transfer", models.Index(fields=["at"], name="transfer_made"))]
