"""Django's database sessions, read with a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from core import prepared


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = prepared.get(Session, self.session_key)
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()
