import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_password_lineage"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="GuestLogin",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("prune_at", models.DateTimeField(blank=True, null=True)),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sessions.session",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["session", "prune_at"], name="guest_login_session")],
            },
        ),
    ]
