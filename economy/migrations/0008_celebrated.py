from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0007_real_gold_won")]

    operations = [migrations.AddField("result", "celebrated", models.BooleanField(null=True))]
