from typing import Any

from django.db import migrations


def lower(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for pk, email in list(users.exclude(email="").values_list("pk", "email")):
        if email != email.lower():
            users.filter(pk=pk).update(email=email.lower())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_find_guest_sessions")]

    operations = [migrations.RunPython(lower, migrations.RunPython.noop)]
