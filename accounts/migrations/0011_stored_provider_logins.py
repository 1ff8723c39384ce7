import base64
import json
import zlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone

ROWS_AT_ONCE = 2000


def contents(session_data: str) -> dict[str, Any]:
    """Skips the signature: a backup may be restored before its secret key has been put back."""
    payload = session_data.partition(":")[0]
    try:
        data = base64.urlsafe_b64decode(payload.removeprefix(".") + "==")
        return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))
    except (ValueError, TypeError, zlib.error):
        return {}


def find_logins(apps: Any, schema_editor: Any) -> None:
    """Ties each log-in to the provider that it came by, and gives those that must be short an end."""
    alias, end = schema_editor.connection.alias, timezone.now() + timedelta(hours=12)
    accounts = apps.get_model("socialaccount", "SocialAccount").objects.using(alias).order_by("pk")
    joined: dict[str, dict[str, int]] = {}
    made_by: dict[str, str] = {}
    for pk, user_id, provider, password in accounts.values_list("pk", "user", "provider", "user__password"):
        joined.setdefault(str(user_id), {})[provider] = pk
        if password.startswith("!"):
            made_by.setdefault(str(user_id), provider)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    rows = sessions.filter(expire_date__gt=timezone.now()).values_list("pk", "session_data")
    read = ((key, contents(text)) for key, text in rows.iterator(ROWS_AT_ONCE))
    logins = apps.get_model("accounts", "ProviderLogin").objects.using(alias)
    for key, data in [(key, data) for key, data in read if data.get("_auth_user_id") in joined]:
        user_id = data["_auth_user_id"]
        # A newcomer's first log-in has no record.
        records = data.get("account_authentication_methods") or [{"provider": made_by.get(user_id)}]
        provider = records[-1].get("provider", "")
        if provider in joined[user_id]:
            logins.create(session_id=key, account_id=joined[user_id][provider])
        if "sso" in (provider, made_by.get(user_id)):
            data["_session_expiry"] = end.isoformat()
            sessions.filter(pk=key).update(expire_date=end, session_data=SessionStore().encode(data))


def name_the_issuer(apps: Any, schema_editor: Any) -> None:
    if openid := settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect"):
        issuer = openid["APP"]["settings"]["server_url"].partition("/.well-known/")[0]
        accounts = apps.get_model("socialaccount", "SocialAccount").objects.using(
            schema_editor.connection.alias
        )
        accounts.filter(provider="sso").update(provider=f"sso {issuer}"[:200])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_provider_login")]

    operations = [
        migrations.RunPython(find_logins, migrations.RunPython.noop),
        migrations.RunPython(name_the_issuer, migrations.RunPython.noop),
    ]
