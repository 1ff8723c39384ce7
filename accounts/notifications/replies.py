"""What a push service says to a notification (RFC 8030)."""

from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from accounts.notification_models import Notification

TIMEOUT_SECONDS = 10


class Reply(NamedTuple):
    notification: Notification
    # With none, there was no answer.
    status: int | None = None
    retry_after: timedelta = timedelta()
    bad_certificate: bool = False

    @property
    def trouble(self) -> str:
        if self.status is None:
            return "certificate" if self.bad_certificate else "no answer"
        return "" if HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES else str(self.status)

    @property
    def ends_the_subscription(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def may_pass(self) -> bool:
        """Whether the same request could succeed later."""
        return (
            self.status is None
            or self.status == HTTPStatus.TOO_MANY_REQUESTS
            or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )
