from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0010_count_past_matches")]

    operations = [migrations.AddIndex("match", models.Index(fields=["dealt_at"], name="match_dealt"))]
