"""Django's database sessions, read with a prepared query, and their cookie."""

from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core import prepared


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = prepared.get(Session, self.session_key)
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # Another tab may have just logged in afresh. An answer to the old cookie must not delete the new.
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if request.method != "POST" and cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response
