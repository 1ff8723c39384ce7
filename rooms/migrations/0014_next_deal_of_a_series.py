from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rooms", "0013_keep_finished_standings")]

    operations = [migrations.RenameField("series", old_name="next_hand_at", new_name="next_deal_at")]
