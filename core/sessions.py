"""Django's database sessions, which last for as long as they are used, and their cookie."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from core.database import DATABASE_TROUBLE, one_or_none

logger = logging.getLogger(__name__)

RENEWED_EVERY = timedelta(days=1)


# Sessions are signed with this class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    stored_expiry: datetime | None = None

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can spell a NUL, which PostgreSQL refuses even to look for.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        if stored := one_or_none(Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now())):
            self.stored_expiry = stored.expire_date
            return self.decode(stored.session_data)
        return super().load()

    def renew(self) -> bool:
        """Moves the end, once a day at most. A session that was given a date to end on keeps it."""
        if not self.stored_expiry or self.get_expiry_date() - self.stored_expiry < RENEWED_EVERY:
            return False
        try:
            # Saving it whole would undo what another tab has just put in it.
            return bool(
                Session.objects.filter(pk=self.session_key).update(expire_date=self.get_expiry_date())
            )
        except DATABASE_TROUBLE as error:
            logger.warning("A log-in was not renewed, and its next page will try again: %s", error)
            return False


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie, session = response.cookies.get(settings.SESSION_COOKIE_NAME), request.session
        assert isinstance(session, SessionStore)
        if cookie is None and response.status_code < 500 and session.renew():
            set_cookie(
                response, settings.SESSION_COOKIE_NAME, str(session.session_key), session.get_expiry_age()
            )
        # Another tab may have just logged in afresh. An answer to the old cookie must not delete the new.
        elif request.method != "POST" and cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response


def set_cookie(response: HttpResponseBase, name: str, value: str, seconds: int) -> None:
    """One that is guarded as the session's is."""
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
