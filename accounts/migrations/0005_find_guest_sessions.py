import base64
import json
import zlib
from itertools import islice
from typing import Any

from django.db import migrations

ROWS_AT_ONCE = 2000


def user_id_in(session_data: str) -> int | None:
    """Skips the signature: a backup may be restored before its secret key has been put back."""
    payload = session_data.partition(":")[0]
    try:
        data = base64.urlsafe_b64decode(payload.removeprefix(".") + "==")
        return int(json.loads(zlib.decompress(data) if payload.startswith(".") else data)["_auth_user_id"])
    except (ValueError, LookupError, TypeError, zlib.error):
        return None


def find_sessions(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    guests = apps.get_model("accounts", "User").objects.using(alias).filter(kind="guest")
    keys = dict.fromkeys(guests.values_list("pk", flat=True))
    sessions = apps.get_model("sessions", "Session").objects.using(alias).order_by("expire_date")
    for key, data in sessions.values_list("pk", "session_data").iterator(ROWS_AT_ONCE):
        if (user_id := user_id_in(data)) in keys:
            keys[user_id] = key
    model = apps.get_model("accounts", "GuestLogin")
    logins = (model(user_id=user_id, session_id=key) for user_id, key in keys.items())
    while batch := list(islice(logins, ROWS_AT_ONCE)):
        model.objects.using(alias).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_guest_login")]

    operations = [migrations.RunPython(find_sessions, migrations.RunPython.noop)]
