from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0005_transfer_made")]

    operations = [
        migrations.RemoveIndex("standing", "ranking_by_rating"),
        migrations.AddIndex(
            "standing",
            models.Index(fields=["period", "-rating", "user", "rated_matches"], name="ranking_by_rating"),
        ),
    ]
