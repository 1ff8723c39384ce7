from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial")]

    operations = [
        migrations.RenameModel("Place", "QueueTicket"),
        migrations.RenameModel("Line", "ChatMessage"),
        migrations.AlterField(
            "chatmessage",
            "room",
            models.ForeignKey("rooms.room", models.CASCADE, related_name="chat_messages"),
        ),
    ]
